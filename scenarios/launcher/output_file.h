#pragma once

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

}  // namespace tandem::launcher
