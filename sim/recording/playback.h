#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/board.h"

namespace tandem::recording {

/// Reads a recording, which may still be growing. A position in it is an observation's number.
/// They count from 1 in the order of writing, whatever numbers the recorder was given. One thread
/// at a time may use it.
class Playback {
 public:
  enum class Keep : bool { kLatest, kEarliest };

  /// Observations of one topic, with numbers above `after` and up to `until`.
  struct Query {
    std::string topic;
    std::optional<std::string> subject;
    std::optional<std::string> key;  ///< Only with a subject.
    std::uint64_t after = 0;
    std::uint64_t until = std::numeric_limits<std::int64_t>::max();
    std::size_t limit = std::numeric_limits<std::int32_t>::max();
    Keep keep = Keep::kLatest;  ///< If there are more than `limit`.
  };

  /// @throws std::runtime_error that says whether `file` is missing, is not a recording, is
  /// damaged, or has a newer format. Any other member may find it damaged too.
  explicit Playback(const std::filesystem::path& file);
  ~Playback();

  /// The number of the last observation so far, or 0.
  [[nodiscard]] std::uint64_t last() const;
  /// A number beyond the end means the last, here and in `Seek`. Number 0 is at time 0.
  [[nodiscard]] Time TimeOf(std::uint64_t number) const;
  /// The last observation that is not after `time`, or 0.
  [[nodiscard]] std::uint64_t NumberAt(Time time) const;

  /// How the run stood just after an observation. The board lasts until the next seek.
  const Board& Seek(std::uint64_t number);

  /// The oldest first.
  [[nodiscard]] std::vector<Observation> History(const Query& query) const;

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace tandem::recording
