#pragma once

#include <deque>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "sim/simulated_arm.h"

namespace tandem::sim {

/// A person, as far as a cell meets one: a forearm that comes in level from a station at its edge.
/// It pushes nothing, and stops short of an arm.
class Figure {
 public:
  explicit Figure(robot::Person person);

  /// Draws back, walks to the station that is nearest to `place`, and holds the hand over that.
  void Reach(const robot::Place& place);
  void Withdraw();
  void Step(const std::deque<SimulatedArm>& arms);

  [[nodiscard]] const robot::Person& person() const { return person_; }
  [[nodiscard]] bool busy() const { return !legs_.empty(); }
  /// Whether an arm was in the way of the last reach.
  [[nodiscard]] bool blocked() const { return blocked_; }
  [[nodiscard]] bool IsOver(const robot::Place& place) const;
  /// From the elbow to the fingertips.
  [[nodiscard]] arms::Capsule forearm() const;
  [[nodiscard]] double DistanceTo(const SimulatedArm& arm) const;

 private:
  struct Leg {
    enum class Kind : std::uint8_t { kBack, kWalk, kOut };

    Kind kind;
    Eigen::Vector3d p_WG;
    double seconds_left = 0;  // Of a walk.
  };

  robot::Person person_;
  Eigen::Vector3d p_WS_;  // The fingertips, when they are drawn back at the present station.
  Eigen::Vector3d p_WF_;
  Eigen::Vector3d forward_W_ = Eigen::Vector3d::UnitX();
  std::deque<Leg> legs_;
  bool blocked_ = false;
};

}  // namespace tandem::sim
