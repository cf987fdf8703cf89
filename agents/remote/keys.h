#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

// CURVE keys, as Z85 text, and their files. Reading or writing one throws `std::runtime_error` with
// the file and the cause.
namespace tandem::remote {

inline constexpr int kKeyFormat = 1;

/// What a key's holder may do. A name may have `*` for any characters.
struct Rights {
  std::vector<std::string> agents;
  std::vector<std::string> devices;
  bool watch = false;
  bool control = false;  ///< Includes watching.
};

[[nodiscard]] bool IsAmong(const std::string& name, const std::vector<std::string>& patterns);

/// What a caller needs.
struct Key {
  std::string own_public;
  std::string own_secret;
  std::string run_public;
};

/// What a run needs. It has none of its callers' secrets.
struct Keyring {
  struct Grant {
    std::string public_key;
    Rights rights;
  };

  std::string secret;
  std::map<std::string, Grant> grants;  ///< By holder.
};

/// Each refuses a secret that other users can read.
[[nodiscard]] Key ReadKey(const std::filesystem::path& file);
[[nodiscard]] Keyring ReadKeyring(const std::filesystem::path& folder);

/// Makes `HOLDER.key` to give away and `HOLDER.grant` to keep, and the folder and the run's own key
/// if there are none. Nothing is overwritten. Gives the first of those.
std::filesystem::path MakeKey(const std::filesystem::path& folder, const std::string& holder,
                              const Rights& rights);

}  // namespace tandem::remote
