#pragma once

#include <filesystem>

#include "common/descriptor.h"

namespace tandem::recording {

/// The sole right to record to a file, for as long as it lives. It puts a blank recording there, in
/// one step, so a reader finds either that or what was there before.
class Destination {
 public:
  /// Replaces an empty file or an older recording that nobody is writing, and nothing else.
  /// @throws std::runtime_error with the cause, as in "it is not a recording".
  explicit Destination(const std::filesystem::path& file);

  /// With every link resolved.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Removes SQLite's files from beside the recording, which must have no more need of them.
  void RemoveLog() const;

 private:
  void Lock();
  void Replace();

  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace tandem::recording
