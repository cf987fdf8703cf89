#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/emulator/emulator.h"
#include "sim/emulator/video_server.h"
#include "sim/referee.h"
#include "sim/world.h"

namespace tandem::emulator {

/// A simulated cell with no agents and no hub, whose devices are reached as real ones are.
class Lab {
 public:
  struct Options {
    std::vector<Station> stations;
    std::string video_address;
    Pace pace = Pace::kLockStep;
    double speed = 1;  ///< In lock-step, the most simulated seconds in one of the wall clock's.
    int pieces = 0;
    std::uint64_t seed = 1;
  };

  /// @throws as the constructors of `Emulator` and `VideoServer` do.
  Lab(const robot::Cell& cell, const Options& options);

  /// Waits until the next step is due, and takes it.
  void Step();
  void EmptyBins();

  [[nodiscard]] Emulator& emulator() { return emulator_; }
  /// A line for each device, with where it is served.
  [[nodiscard]] std::vector<std::string> Directory() const;
  /// The referee's report, as JSON, with each served arm's tally.
  [[nodiscard]] std::string Report() const;

 private:
  void Film();

  Options options_;
  sim::World world_;
  sim::Scenery scenery_;
  std::deque<sim::SimulatedCamera> cameras_;
  sim::Referee referee_;
  Emulator emulator_;
  std::optional<VideoServer> video_;
  WallClock::time_point step_due_;
  WallClock::time_point filmed_at_;
};

}  // namespace tandem::emulator
