#include "sim/recording/destination.h"

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/recording/format.h"
#include "sim/recording/readable_tables.h"

namespace tandem::recording {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ThrowErrno() { throw std::system_error(errno, std::generic_category()); }

fs::path Beside(fs::path file, const std::string& suffix) { return file += suffix; }

void CheckReplaceable(const fs::path& file) {
  const Identity identity = Identify(file);
  switch (identity.kind) {
    case Identity::Kind::kMissing:
      if (fs::is_symlink(file)) throw std::runtime_error("it is a link that leads nowhere");
      if (!file.has_filename()) throw std::runtime_error("that is not the name of a file");
      return;
    case Identity::Kind::kForeign:
      throw std::runtime_error("it exists and is not a recording, so it is left as it is");
    case Identity::Kind::kNewer:
      throw std::runtime_error("it is " + DescribeNewer(identity) + ", so it is left as it is");
    case Identity::Kind::kEmpty:
    case Identity::Kind::kRecording:
      if (access(file.c_str(), W_OK) != 0) ThrowErrno();
  }
}

// SQLite deletes whatever has the name of a database's journal, and a person's file may have it.
void CheckIsJournal(const fs::path& journal) {
  if (!fs::exists(journal)) return;
  if (fs::is_regular_file(journal)) {
    constexpr int kFirstByte = 0xD9;  // Or zero, in a journal that is not in use.
    const int first = std::ifstream(journal).get();
    if (first == kFirstByte || first <= 0) return;
  }
  throw std::runtime_error(
      fmt::format("SQLite would take {} for its own and delete it", journal.string()));
}

void WriteBlank(const fs::path& file) {
  SQLite::Database database = Connect(file, "mode=rw");
  database.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
  database.exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormat));
  database.exec(kSchema);
  ReadableTables::Create(database);
  database.exec("COMMIT; PRAGMA journal_mode = WAL");
}

Descriptor OpenToWrite(const fs::path& file, int flags) {
  Descriptor opened(open(file.c_str(), flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE));
  if (!opened) ThrowErrno();
  return opened;
}

}  // namespace

Destination::Destination(const fs::path& file) {
  CheckReplaceable(file);
  path_ = fs::weakly_canonical(fs::absolute(file));
  CheckIsJournal(Beside(path_, "-journal"));
  Lock();
  try {
    Replace();
  } catch (const std::runtime_error&) {
    if (std::error_code ignored; fs::file_size(LogOf(path_), ignored) == 0) RemoveLog();
    throw;
  }
}

void Destination::RemoveLog() const {
  fs::remove(Beside(path_, "-shm"));
  fs::remove(LogOf(path_));
}

// The lock is on the log, which is there whenever a run is writing and which SQLite never locks.
void Destination::Lock() {
  Descriptor log = OpenToWrite(LogOf(path_), O_CREAT);
  const bool locked = flock(log.number(), LOCK_EX | LOCK_NB) == 0;
  if (!locked && errno != EWOULDBLOCK) ThrowErrno();
  struct stat status{};
  if (fstat(log.number(), &status) != 0) ThrowErrno();
  if (!locked || status.st_nlink == 0) throw std::runtime_error("another run is still writing it");
  lock_ = std::move(log);
}

// Old files are unlinked rather than emptied, so whoever is reading them may go on.
void Destination::Replace() {
  const fs::path blank = Beside(path_, fmt::format("-new{}", getpid()));
  const Descriptor created = OpenToWrite(blank, O_CREAT | O_EXCL);
  try {
    if (fs::exists(path_)) fs::permissions(blank, fs::status(path_).permissions());
    WriteBlank(blank);
    fs::remove(Beside(path_, "-journal"));
    RemoveLog();
    Lock();
    fs::rename(blank, path_);
  } catch (const std::runtime_error&) {
    fs::remove(blank);
    throw;
  }
}

}  // namespace tandem::recording
