#include "agents/remote/keys.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq.h>

namespace tandem::remote {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* kRunsOwn = "run.secret";
constexpr std::size_t kKeyLength = 40;
constexpr std::uintmax_t kLargestFile = 1 << 20;

struct Pair {
  std::string open;
  std::string secret;
};

Pair NewPair() {
  Pair pair{std::string(kKeyLength, ' '), std::string(kKeyLength, ' ')};
  if (zmq_curve_keypair(pair.open.data(), pair.secret.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "ZeroMQ cannot make a key");
  }
  return pair;
}

void WriteNew(const fs::path& file, const Json& fields) {
  Json whole = {{"format", kKeyFormat}};
  whole.update(fields);
  const std::string text = whole.dump(2) + '\n';
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0 || write(descriptor, text.data(), text.size()) != std::ssize(text) ||
      close(descriptor) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

std::string KeyIn(const Json& fields, const char* name) {
  std::string key = fields.at(name);
  std::array<std::uint8_t, 32> bytes{};
  if (key.size() != kKeyLength || zmq_z85_decode(bytes.data(), key.c_str()) == nullptr) {
    throw std::invalid_argument(fmt::format("its '{}' is damaged", name));
  }
  return key;
}

// The parser's own words are not passed on, since they may quote a secret.
template <class Take>
auto ReadFile(const fs::path& file, bool is_secret, Take take) {
  std::ifstream stream(file);
  if (!stream)
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  const fs::perms shared = fs::perms::group_all | fs::perms::others_all;
  if (is_secret && (fs::status(file).permissions() & shared) != fs::perms::none) {
    throw std::runtime_error(
        fmt::format("{0} is open to other users\nhint: chmod 600 {0}", file.string()));
  }
  std::string cause = "it is not such a file";
  try {
    if (fs::is_regular_file(file) && fs::file_size(file) <= kLargestFile) {
      const Json fields = Json::parse(stream);
      if (fields.at("format") <= kKeyFormat) return take(fields);
      cause = "it is from a later Tandem";
    }
  } catch (const Json::parse_error& error) {
    cause = fmt::format("it is not JSON at byte {}", error.byte);
  } catch (const Json::exception&) {
    cause = "it is not such a file, or a field is missing";
  } catch (const std::invalid_argument& error) {
    cause = error.what();
  }
  throw std::runtime_error(fmt::format("cannot use {} as {}: {}\nhint: `tandem keys` makes them",
                                       file.string(), is_secret ? "a key" : "a grant", cause));
}

Pair ReadRunsOwn(const fs::path& folder) {
  return ReadFile(folder / kRunsOwn, true, [](const Json& fields) {
    return Pair{KeyIn(fields, "public"), KeyIn(fields, "secret")};
  });
}

}  // namespace

bool IsAmong(const std::string& name, const std::vector<std::string>& patterns) {
  return name.find('\0') == std::string::npos &&
         std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
         });
}

Key ReadKey(const fs::path& file) {
  return ReadFile(file, true, [](const Json& fields) {
    return Key{KeyIn(fields, "public"), KeyIn(fields, "secret"), KeyIn(fields, "run")};
  });
}

Keyring ReadKeyring(const fs::path& folder) {
  Keyring keyring{ReadRunsOwn(folder).secret};
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() != ".grant") continue;
    keyring.grants[file.stem()] = ReadFile(file, false, [](const Json& fields) {
      Keyring::Grant grant{KeyIn(fields, "public")};
      fields.at("agents").get_to(grant.rights.agents);
      fields.at("devices").get_to(grant.rights.devices);
      fields.at("watch").get_to(grant.rights.watch);
      fields.at("control").get_to(grant.rights.control);
      return grant;
    });
  }
  return keyring;
}

fs::path MakeKey(const fs::path& folder, const std::string& holder, const Rights& rights) {
  fs::path key = folder / (holder + ".key");
  const fs::path grant = folder / (holder + ".grant");
  for (const fs::path& file : {grant, key}) {
    if (!fs::exists(file)) continue;
    throw std::runtime_error(fmt::format("{} has a key already\nhint: to withdraw it, remove {}",
                                         holder, file.string()));
  }
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  if (!fs::exists(folder / kRunsOwn)) {
    const Pair own = NewPair();
    WriteNew(folder / kRunsOwn, {{"public", own.open}, {"secret", own.secret}});
  }
  const Pair pair = NewPair();
  WriteNew(key,
           {{"public", pair.open}, {"secret", pair.secret}, {"run", ReadRunsOwn(folder).open}});
  WriteNew(grant, {{"public", pair.open},
                   {"agents", rights.agents},
                   {"devices", rights.devices},
                   {"watch", rights.watch},
                   {"control", rights.control}});
  return key;
}

}  // namespace tandem::remote
