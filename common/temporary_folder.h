#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace tandem {

/// A new folder that only this user can open. It goes with all that is in it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::string& prefix = "tandem-") {
    std::string pattern = std::filesystem::temp_directory_path() / (prefix + "XXXXXX");
    if (mkdtemp(pattern.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make " + pattern);
    }
    path_ = pattern;
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace tandem
