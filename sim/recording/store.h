#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <span>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "agents/observation/board.h"
#include "sim/recording/destination.h"
#include "sim/recording/readable_tables.h"

namespace tandem::recording {

/// A recording that is open for writing, on one thread.
///
/// Rows go through a write-ahead log, so that no reader can hold up the run and a kill can tear no
/// commit. The log is folded into the file after every commit, so the file alone is nearly always
/// the whole recording. Members throw std::runtime_error with the cause, after which only `Close`
/// may be called.
class Store {
 public:
  explicit Store(const std::filesystem::path& file);

  /// Numbers the observations, and commits all of them or none.
  void Write(std::span<Observation> observations);
  /// Folds the log into the file. Returns false if a reader kept it from folding in all.
  bool Fold();
  /// Leaves one file, on the disk.
  void Close();

 private:
  void Insert(const Observation& observation);
  void MarkTime(const Observation& observation);
  void InsertKeyframe();
  void ReserveRoom();

  Destination destination_;
  SQLite::Database database_;
  SQLite::Statement insert_;
  SQLite::Statement mark_time_;
  ReadableTables readable_tables_;
  Board board_;
  std::int64_t last_ = 0;
  std::int64_t last_keyframe_ = 0;
  std::int64_t marked_time_ = std::numeric_limits<std::int64_t>::min();
};

}  // namespace tandem::recording
