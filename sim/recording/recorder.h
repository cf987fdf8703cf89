#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "agents/observation/observed.h"

namespace tandem::recording {

/// Writes a run's observations to a recording, on a thread of its own.
class Recorder {
 public:
  /// Replaces an older recording, and nothing else.
  /// @throws std::runtime_error if `file` holds something else, or cannot be written.
  explicit Recorder(const std::filesystem::path& file);
  ~Recorder();

  /// They are in the file within a fraction of a second. Waits if the disk is far behind.
  /// Returns false once it has given up.
  bool Append(std::span<const Observation> observations);
  /// Blocks until all that was appended is in the file. Returns false once it has given up.
  bool Flush();
  /// The same, and then leaves the recording as one file. Nothing more may be appended.
  bool Close();

  /// Why it gave up, as a sentence for the user that names the file. Empty if it has not.
  [[nodiscard]] std::string fault() const;

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace tandem::recording
