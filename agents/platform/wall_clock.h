#pragma once

#include <chrono>

#include "agents/runtime/clock.h"

// The only clocks that read the wall.
namespace tandem {

/// Simulated time, held back so that it passes at a given rate. Pacing changes no result.
class PacedClock final : public Clock {
 public:
  /// @param speed Simulated seconds a wall second; infinity does not wait at all.
  /// @param interrupt A file descriptor that ends a sleep early by being readable, or -1.
  explicit PacedClock(double speed, int interrupt = -1) : speed_(speed), interrupt_(interrupt) {}

  Time SleepUntil(Time time) override;

 private:
  double speed_;
  int interrupt_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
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
