#pragma once

#include <filesystem>
#include <map>

#include "scenarios/launcher/sweep/design.h"

namespace tandem::launcher::sweep {

using Rows = std::map<Trial, Json>;

/// A sweep as it stands on the disk.
struct Stored {
  Design design;
  Rows rows;
};

[[nodiscard]] bool HasSweep(const std::filesystem::path& folder);
/// A last row that was cut short is left out. @throws InputError with the file and the line.
[[nodiscard]] Stored ReadSweep(const std::filesystem::path& folder);

/// A sweep's folder, while one process alone writes to it. Each row is kept as soon as it is added.
class Folder {
 public:
  /// Makes the folder if need be, and starts it with `stored`.
  /// @throws InputError if another sweep is writing to it.
  Folder(std::filesystem::path path, Stored stored);
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Design& design() const { return stored_.design; }
  [[nodiscard]] const Rows& rows() const { return stored_.rows; }

  void Add(const Trial& trial, Json row);
  /// Writes the tables and the plot.
  void Publish() const;

 private:
  std::filesystem::path path_;
  Stored stored_;
  int lock_ = -1;
};

}  // namespace tandem::launcher::sweep
