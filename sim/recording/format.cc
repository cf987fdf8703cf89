#include "sim/recording/format.h"

#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>
#include <xxhash.h>

namespace tandem::recording {
namespace {

namespace fs = std::filesystem;

constexpr int kLockPatienceMs = 5000;

// The start of every SQLite database: https://www.sqlite.org/fileformat.html#the_database_header
class Header {
 public:
  // SQLite does the reading, because to close a descriptor of our own would drop every lock that
  // this process holds on the file. What is past the end reads as zeros.
  explicit Header(const fs::path& file) {
    const SQLite::Database database = Connect(file, "mode=ro&immutable=1");
    sqlite3_file* raw = nullptr;
    database.check(
        sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, &raw));
    const int result = raw->pMethods->xRead(raw, bytes_.data(), kSize, 0);
    if (result != SQLITE_OK && result != SQLITE_IOERR_SHORT_READ) {
      throw std::runtime_error(sqlite3_errstr(result));
    }
  }

  [[nodiscard]] bool is_sqlite() const {
    return std::string_view(bytes_.data(), kSize).starts_with("SQLite format 3");
  }
  [[nodiscard]] bool logged() const { return Number(18, 1) == 2; }
  [[nodiscard]] std::uint32_t user_version() const { return Number(60, 4); }
  [[nodiscard]] std::uint32_t application_id() const { return Number(68, 4); }
  [[nodiscard]] std::uintmax_t file_size() const {
    return std::uintmax_t{Number(16, 2)} * Number(28, 4);
  }

 private:
  static constexpr int kSize = 100;

  [[nodiscard]] std::uint32_t Number(std::size_t offset, std::size_t size) const {
    std::uint32_t number = 0;
    for (const char byte : std::string_view(&bytes_.at(offset), size)) {
      number = number << 8 | static_cast<unsigned char>(byte);
    }
    return number;
  }

  std::array<char, kSize> bytes_{};
};

std::uint64_t Hash(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

}  // namespace

std::int32_t Checksum(const Observation& observation) {
  std::uint64_t hash = Hash(observation.topic(), observation.number());
  hash = Hash(observation.subject(), hash + static_cast<std::uint64_t>(observation.time()));
  hash = Hash(observation.key(), hash + static_cast<std::uint64_t>(observation.span()));
  return static_cast<std::int32_t>(Hash(observation.payload(), hash));
}

std::int32_t Checksum(std::int64_t keyframe, std::string_view states) {
  return static_cast<std::int32_t>(Hash(states, static_cast<std::uint64_t>(keyframe)));
}

Identity Identify(const fs::path& file) {
  using Kind = Identity::Kind;
  std::error_code error;
  const fs::file_type type = fs::status(file, error).type();
  if (type == fs::file_type::not_found) return {Kind::kMissing};
  if (error) throw std::system_error(error);
  if (type != fs::file_type::regular) return {Kind::kForeign};
  if (access(file.c_str(), R_OK) != 0) throw std::system_error(errno, std::generic_category());
  if (fs::is_empty(file)) return {Kind::kEmpty};

  const Header header(file);
  if (!header.is_sqlite() || header.application_id() != kApplicationId) return {Kind::kForeign};
  return {.kind = header.user_version() > kFormat ? Kind::kNewer : Kind::kRecording,
          .format = header.user_version(),
          .logged = header.logged() && fs::is_regular_file(LogOf(fs::canonical(file))),
          .cut_short = fs::file_size(file) < header.file_size()};
}

std::string DescribeNewer(const Identity& identity) {
  return fmt::format("a recording of a newer format ({}; this Tandem knows formats up to {})",
                     identity.format, kFormat);
}

fs::path LogOf(fs::path file) { return file += "-wal"; }

SQLite::Database Connect(const fs::path& file, std::string_view parameters) {
  const fs::path absolute = fs::absolute(file);
  std::string uri = "file://";
  for (const char c : absolute.native()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
  }
  return {fmt::format("{}?{}", uri, parameters),
          SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, kLockPatienceMs};
}

}  // namespace tandem::recording
