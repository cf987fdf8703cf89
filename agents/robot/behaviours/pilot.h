#pragma once

#include <cstdint>
#include <optional>

#include "agents/bdi/failure.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/arm_link.h"
#include "agents/robot/devices/reach.h"

namespace tandem::robot {

[[nodiscard]] Outcome OutcomeOf(const ArmLink::Result& objection);

/// Has one arm follow its planner's motions to their ends, however often it is held back on the
/// way. One task may run at a time.
class Pilot {
 public:
  /// @param seed Of the search for ways round obstacles.
  Pilot(CallClient& calls, const Cell& cell, const Arm& arm, std::uint32_t seed);
  Pilot(const Pilot&) = delete;
  Pilot& operator=(const Pilot&) = delete;

  /// Call it at the start of each errand. Motions are then no longer `interrupted`.
  void Begin() { interrupted_ = false; }
  Task<Outcome> Follow(arms::Plan plan, arms::Until until);

  /// Brakes the arm, and makes the errand under way fail as `interrupted`.
  void Interrupt();
  /// While it is held back the arm brakes and waits, and then it goes on along the same path.
  void HoldBack(bool held_back);

  [[nodiscard]] bool is_moving() const { return moving_; }
  [[nodiscard]] ArmLink& link() { return link_; }
  [[nodiscard]] const ArmLink& link() const { return link_; }
  [[nodiscard]] const arms::Planner& planner() const { return planner_; }
  [[nodiscard]] const Reach& reach() const { return reach_; }

 private:
  ArmLink link_;
  arms::Planner planner_;
  Reach reach_;
  bool interrupted_ = false;
  bool moving_ = false;
  bool held_back_ = false;
  bool braked_ = false;  // By being held back, in the present motion.
};

}  // namespace tandem::robot
