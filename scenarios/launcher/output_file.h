#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace tandem::launcher {

/// Does nothing if `path` is empty. Appending nothing shows that a file can be written, and loses
/// nothing that is in it.
/// @throws std::system_error
inline void WriteOutput(const std::string& path, std::string_view text, std::ios::openmode mode) {
  if (path.empty()) return;
  if (!(std::ofstream(path, mode) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

/// Shows that `ReplaceFile` will be able to write there.
/// @throws std::system_error
inline void RequireReplaceable(const std::filesystem::path& path) {
  const std::string draft = path.string() + ".new";
  if (!std::ofstream(draft)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
  std::filesystem::remove(draft);
}

/// Writes the whole of `text`, or leaves the file as it was.
/// @throws std::system_error
inline void ReplaceFile(const std::filesystem::path& path, std::string_view text) {
  const std::string draft = path.string() + ".new";
  WriteOutput(draft, text, std::ios::trunc);
  std::filesystem::rename(draft, path);
}

}  // namespace tandem::launcher
