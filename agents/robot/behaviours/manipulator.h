#pragma once

#include <optional>
#include <string>

#include "agents/bdi/failure.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/arm_link.h"
#include "arms/planner.h"
#include "vision/detector.h"

namespace tandem::robot {

/// Picks pieces up and sets them down with one arm: it plans each motion, has the arm follow it,
/// and knows what the tool holds. One task may run at a time.
class Manipulator {
 public:
  struct Held {
    std::string shape;
    arms::Load load;
  };

  Manipulator(CallClient& calls, const Cell& cell, const Arm& arm);

  /// Learns where the arm stands. Call it before anything else.
  Task<> Connect();

  /// Ends with the piece held a little above where it lay.
  Task<Outcome> PickUp(const vision::Detection& piece, double surface_z);
  /// Ends with the tool a little above the piece, which stands on the point S.
  Task<Outcome> SetDown(const Eigen::Vector3d& p_WS);
  Task<Outcome> Park();
  /// Clears the arm's fault, if it has one.
  Task<Outcome> Recover();

  /// Brakes the arm, and makes the task under way fail as `interrupted`.
  void Interrupt();

  [[nodiscard]] const std::optional<Held>& held() const { return held_; }
  [[nodiscard]] std::vector<arms::LinkCapsule> Capsules() const {
    return planner_.kinematics().Capsules(arm_.state().q);
  }

 private:
  Task<Outcome> Touch(const Eigen::Vector3d& p_WT);
  Task<Outcome> Lift();
  Task<Outcome> Follow(arms::Plan plan, arms::Until until);
  [[nodiscard]] bool HasTouched() const { return arm_.state().ending == arms::Ending::kContact; }
  [[nodiscard]] std::optional<arms::Load> load() const;

  ArmLink arm_;
  arms::Planner planner_;
  Eigen::VectorXd q_park_;
  std::optional<Held> held_;
  bool interrupted_ = false;
};

}  // namespace tandem::robot
