#pragma once

#include <chrono>

#include "agents/platform/pace.h"
#include "agents/runtime/clock.h"

// The clocks of a run in one process that nobody watches.
namespace tandem {

/// Simulated time, held back so that it passes at a given rate. Pacing changes no result.
class PacedClock final : public Clock {
 public:
  explicit PacedClock(double speed) : pace_(speed) {}

  Time SleepUntil(Time time) override;

 private:
  Pace pace_;
};

/// Real time: work takes as long as it takes.
class WallClock final : public Clock {
 public:
  Time SleepUntil(Time time) override;
  Time AfterWork(Time /*charged*/) override { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tandem
