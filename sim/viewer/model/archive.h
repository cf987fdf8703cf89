#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "agents/observation/board.h"
#include "sim/recording/playback.h"

namespace tandem::viewer {

/// What is known of a run so far, be it in a recording or in memory. Each member has the contract
/// of its namesake in `recording::Playback`.
class Archive {
 public:
  using Query = recording::Playback::Query;

  virtual ~Archive() = default;

  [[nodiscard]] virtual std::uint64_t last() const = 0;
  [[nodiscard]] virtual Time TimeOf(std::uint64_t number) const = 0;
  [[nodiscard]] virtual std::uint64_t NumberAt(Time time) const = 0;
  virtual const Board& Seek(std::uint64_t number) = 0;
  [[nodiscard]] virtual std::vector<Observation> History(const Query& query) const = 0;
};

/// @throws std::runtime_error that says what is wrong with `file`.
[[nodiscard]] std::unique_ptr<Archive> OpenRecording(const std::filesystem::path& file);

}  // namespace tandem::viewer
