#pragma once

#include <filesystem>
#include <string>

#include "common/temporary_folder.h"

namespace tandem::testing {

/// A new folder, which is removed with everything in it at the end of the test.
class ScratchFolder : public TemporaryFolder {
 public:
  // The space and the accent are there to trip anything that builds a command line from a path.
  ScratchFolder() : TemporaryFolder("tandem tést ") {}

  [[nodiscard]] std::string operator/(const std::string& name) const { return path() / name; }

  [[nodiscard]] std::string Read(const std::string& name) const;
  void Write(const std::string& name, const std::string& text) const;
  /// Replaces the first `from` in a file.
  /// @throws std::out_of_range if there is none.
  void Edit(const std::string& name, const std::string& from, const std::string& to) const;
  /// Copies in the files of a shipped scenario.
  void Copy(const std::string& scenario) const;
  void CopyFactory() const { Copy("factory"); }
};

}  // namespace tandem::testing
