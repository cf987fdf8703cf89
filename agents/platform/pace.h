#pragma once

#include <algorithm>
#include <chrono>

#include "agents/runtime/time.h"

namespace tandem {

/// Says how long to hold simulated time back so that it passes at a given rate.
class Pace {
 public:
  /// @param speed Simulated seconds a wall second; infinity does not wait at all.
  explicit Pace(double speed) : speed_(speed) {}

  [[nodiscard]] double speed() const { return speed_; }
  /// Call `Restart` after it.
  void set_speed(double speed) { speed_ = speed; }

  /// Counts from `now`, so that the run does not rush to make up for a pause.
  void Restart(Time now) {
    start_ = now;
    wall_start_ = std::chrono::steady_clock::now();
  }

  /// On the wall clock. Zero if `time` is due.
  [[nodiscard]] std::chrono::milliseconds TimeUntil(Time time) const {
    const Duration due = FromSeconds(ToSeconds(time - start_) / speed_);
    const Duration left = due - (std::chrono::steady_clock::now() - wall_start_);
    return std::chrono::floor<std::chrono::milliseconds>(std::max(left, Duration::zero()));
  }

  /// A stretch of simulated time that is short enough for the run to look smooth.
  [[nodiscard]] Duration slice() const {
    constexpr double kWallSeconds = 0.016;
    return FromSeconds(std::clamp(kWallSeconds * speed_, 1e-3, 1.0));
  }

 private:
  double speed_;
  Time start_{};
  std::chrono::steady_clock::time_point wall_start_ = std::chrono::steady_clock::now();
};

}  // namespace tandem
