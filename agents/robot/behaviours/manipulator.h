#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/robot/behaviours/sighting.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/arm_link.h"
#include "agents/robot/devices/reach.h"

namespace tandem::robot {

/// Picks pieces up and sets them down with one arm: it plans each motion, has the arm follow it,
/// and knows what the tool holds. It trusts no height, and finds each by touch. One task may run at
/// a time.
class Manipulator {
 public:
  struct Held {
    std::string shape;
    arms::Load load;
  };

  Manipulator(CallClient& calls, const Cell& cell, const Arm& arm);

  /// Learns where the arm stands, and whether it holds something. Call it before anything else.
  Task<> Connect();

  /// Ends with the piece, which is one of the sighting's, held a little above where it lay.
  Task<Outcome> PickUp(const vision::Detection& piece, const Sighting& sighting);
  /// Ends with the tool a little above the piece, which stands on the sighting's free spot.
  Task<Outcome> SetDown(const Sighting& sighting);
  Task<Outcome> MoveTo(Eigen::VectorXd q);
  Task<Outcome> Park() { return MoveTo(q_park_); }
  /// Goes toward a place for as long as that takes it into no zone, and hides nothing of the place.
  Task<Outcome> DrawNear(const Place& place, const vision::CameraModel& camera);
  /// Clears the arm's fault, if it has one.
  Task<Outcome> Recover();

  /// Brakes the arm, and makes the task under way fail as `interrupted`.
  void Interrupt();

  [[nodiscard]] const std::optional<Held>& held() const { return held_; }
  [[nodiscard]] const Reach& reach() const { return reach_; }
  /// None if the arm has never been heard from.
  [[nodiscard]] std::vector<arms::LinkCapsule> Capsules() const;

 private:
  Task<Outcome> Begin();
  Task<Outcome> TakeByCup(const vision::Detection& piece, const Sighting& sighting);
  Task<Outcome> TakeByFingers(const vision::Detection& piece, const Sighting& sighting);
  Task<Outcome> Touch(arms::Plan approach);
  Task<Outcome> Grip();
  Task<Outcome> Lift(double height);
  Task<Outcome> Follow(arms::Plan plan, arms::Until until);
  [[nodiscard]] arms::Plan Approach(const Eigen::Vector3d& p_WT,
                                    const arms::Descent& descent) const;
  [[nodiscard]] wire::Label LabelOf(const vision::Detection& piece, const Sighting& sighting,
                                    double top_z) const;
  void NoteGrip();
  [[nodiscard]] double RiseToClearWalls() const;
  [[nodiscard]] bool HasTouched() const { return arm_.state().ending == arms::Ending::kContact; }
  [[nodiscard]] bool HasFingers() const;
  [[nodiscard]] double TipHeight() const;
  [[nodiscard]] std::optional<arms::Load> load() const;

  ArmLink arm_;
  std::vector<arms::Obstacle> walls_;
  arms::Planner planner_;
  Reach reach_;
  Eigen::VectorXd q_park_;
  std::optional<Held> held_;
  bool interrupted_ = false;
};

}  // namespace tandem::robot
