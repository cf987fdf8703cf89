#pragma once

#include <filesystem>
#include <string>

namespace tandem::testing {

/// A new folder, which is removed with everything in it at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder() { std::filesystem::remove_all(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }

  [[nodiscard]] std::string Read(const std::string& name) const;
  void Write(const std::string& name, const std::string& text) const;
  /// Replaces the first `from` in a file.
  /// @throws std::out_of_range if there is none.
  void Edit(const std::string& name, const std::string& from, const std::string& to) const;
  /// Copies in the files of a shipped scenario.
  void Copy(const std::string& scenario) const;
  void CopyFactory() const { Copy("factory"); }

 private:
  std::filesystem::path path_;
};

}  // namespace tandem::testing
