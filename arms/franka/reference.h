#pragma once

#include "arms/franka/library.h"
#include "arms/trajectory.h"

namespace tandem::arms::franka {

/// Where the arm should be in each cycle: a point that slides along a trajectory, and never leaves
/// its path. The trajectory's clock runs slow if the margins need it to, and runs down to brake.
/// Only the constructor allocates.
class Reference {
 public:
  /// `trajectory` must be within a Panda's limits.
  explicit Reference(Trajectory trajectory);

  /// Goes on by one cycle.
  void Advance() noexcept;
  /// Stops as soon as the margins allow, from the next cycle on.
  void Brake() noexcept { braking_ = true; }

  [[nodiscard]] const Joints& q() const { return q_; }
  /// From the last cycle to this one, as the arm reckons it.
  [[nodiscard]] Joints velocity() const { return (q_ - q_before_) / kCycle; }
  /// That which leads to the next cycle's point.
  [[nodiscard]] Joints acceleration() const {
    return ((q_next_ - q_) / kCycle - velocity()) / kCycle;
  }
  /// By the trajectory's clock.
  [[nodiscard]] double elapsed() const { return time_; }
  /// Whether it will never move again.
  [[nodiscard]] bool ended() const { return pace_ == 0 || time_ == trajectory_.duration(); }

 private:
  void SlowDown() noexcept;

  Trajectory trajectory_;
  Joints braking_acceleration_;
  Joints braking_jerk_;

  double pace_;         // Seconds of the trajectory in one of the arm's.
  double slowing_ = 0;  // How fast the pace is falling.
  bool braking_ = false;
  double time_ = 0;
  double time_next_ = 0;
  Joints q_before_;
  Joints q_;
  Joints q_next_;
  Joints slope_ = Joints::Zero();  // The trajectory's own velocity at `q_next_`.
};

}  // namespace tandem::arms::franka
