#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include <SQLiteCpp/Database.h>

#include "agents/observation/observed.h"

// What the writer and the reader of recordings agree on. Users keep these files, so all that is
// stored keeps its meaning for good: see docs/recordings.md.
namespace tandem::recording {

inline constexpr std::uint32_t kApplicationId = 0x544E444D;  // "TNDM"
inline constexpr std::uint32_t kFormat = 1;

/// The tables that a replay needs. An index ends with its row's number, so each of the three gives
/// a range of history in order.
inline constexpr const char* kSchema = R"sql(
CREATE TABLE observations (
  number INTEGER PRIMARY KEY,
  time_ns INTEGER NOT NULL,
  topic TEXT NOT NULL,
  subject TEXT NOT NULL,
  key TEXT NOT NULL,
  span INTEGER NOT NULL, -- 0: a moment; 1: a state; 2: the end of a state
  payload BLOB NOT NULL, -- the Protocol Buffers message that the topic names
  checksum INTEGER NOT NULL);
CREATE INDEX observations_by_topic ON observations (topic);
CREATE INDEX observations_by_subject ON observations (topic, subject);
CREATE INDEX observations_by_key ON observations (topic, subject, key);
CREATE TABLE keyframes (
  number INTEGER PRIMARY KEY,
  states TEXT NOT NULL, -- JSON: the numbers of the states that hold after that observation
  checksum INTEGER NOT NULL);
CREATE TABLE timeline (
  time_ns INTEGER PRIMARY KEY,
  number INTEGER NOT NULL -- the last observation that is not after that time
);
)sql";

/// SQLite notices damage to the structure of its pages, but not to the values in them.
[[nodiscard]] std::int32_t Checksum(const Observation& observation);
[[nodiscard]] std::int32_t Checksum(std::int64_t keyframe, std::string_view states);

/// What the first bytes of a file say that it is.
struct Identity {
  enum class Kind { kMissing, kEmpty, kForeign, kNewer, kRecording };
  Kind kind;
  std::uint32_t format = 0;
  bool logged = false;     ///< Its latest rows may be in a log beside it.
  bool cut_short = false;  ///< It is shorter than it says.
};

/// Changes nothing, and opens nothing but a regular file.
/// @throws std::runtime_error if the file is there and cannot be read.
[[nodiscard]] Identity Identify(const std::filesystem::path& file);

/// As in "a recording of format 2, which is newer than ...".
[[nodiscard]] std::string DescribeNewer(const Identity& identity);

/// SQLite's write-ahead log for a file whose path has no link in it.
[[nodiscard]] std::filesystem::path LogOf(std::filesystem::path file);

/// Opens a file that exists, whatever characters its name has.
/// @param parameters Those of an SQLite URI, as in `mode=ro&immutable=1`.
[[nodiscard]] SQLite::Database Connect(const std::filesystem::path& file,
                                       std::string_view parameters);

}  // namespace tandem::recording
