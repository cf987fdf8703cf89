#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/robot/behaviours/pilot.h"
#include "agents/robot/behaviours/sighting.h"
#include "vision/shape.h"

namespace tandem::robot {

/// Picks pieces up and sets them down with one arm, and knows what the tool holds. It trusts no
/// height, and finds each by touch. One task may run at a time.
class Manipulator {
 public:
  /// How far above a place the tool is, when it is said to be over it.
  static constexpr double kHover = 0.15;

  struct Held {
    std::string shape;
    arms::Load load;
    std::string colour;
    double turn = 0;  ///< The piece's yaw, less the tool's heading.
    /// Its centroid, in the level frame H at the tool's tip whose x is along that heading.
    Eigen::Vector2d p_HP = Eigen::Vector2d::Zero();
  };

  /// `cell` has the agent's arm alone. It and `shapes` must outlive the manipulator.
  Manipulator(CallClient& calls, const Cell& cell, const std::vector<vision::Shape>& shapes,
              std::uint32_t seed);

  /// Learns where the arm stands, and whether it holds something. Call it before anything else.
  Task<> Connect();

  /// Ends with the piece, which is one of the sighting's, held a little above where it lay.
  Task<Outcome> PickUp(const vision::Detection& piece, const Sighting& sighting);
  /// Ends with the tool a little above the piece, which stands on the sighting's free spot.
  /// @param yaw What the piece is to have, if that matters.
  Task<Outcome> SetDown(const Sighting& sighting, std::optional<double> yaw);
  Task<Outcome> MoveTo(Eigen::VectorXd q);
  Task<Outcome> Park() { return MoveTo(q_park_); }
  /// Goes toward a place for as long as that takes it into no zone, and hides nothing of the place.
  Task<Outcome> DrawNear(const Place& place, const Camera& camera);
  /// Goes where the camera can see the place.
  Task<Outcome> MakeRoomToSee(const Place& place, const Camera& camera);
  /// Clears the arm's fault, if it has one.
  Task<Outcome> Recover();

  // The parts of a pick and of a drop, for plans that put them together in their own way.
  Task<Outcome> PointAt(Eigen::Vector3d p_WT, std::optional<double> heading);
  Task<Outcome> FeelFor(Eigen::Vector3d p_WT, std::optional<double> heading);
  /// @param piece What is under the tool, if it has been seen. It is one of the sighting's.
  Task<Outcome> TakeHold(const vision::Detection* piece, const Sighting* sighting);
  Task<Outcome> LetGo();

  void Interrupt() { pilot_.Interrupt(); }
  void HoldBack(bool held_back) { pilot_.HoldBack(held_back); }

  [[nodiscard]] bool is_moving() const { return pilot_.is_moving(); }
  [[nodiscard]] const std::optional<Held>& held() const { return held_; }
  [[nodiscard]] const Reach& reach() const { return pilot_.reach(); }
  [[nodiscard]] const arms::Kinematics& kinematics() const { return planner_.kinematics(); }
  /// As last measured. Where it parks, if it has never been heard from.
  [[nodiscard]] const Eigen::VectorXd& q() const;
  [[nodiscard]] Eigen::Isometry3d X_WT() const { return kinematics().X_WT(q()); }
  /// Whether the tool can point down at that point, touching nothing and within the working space.
  [[nodiscard]] bool Reaches(const Eigen::Vector3d& p_WT) const;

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
  [[nodiscard]] arms::Plan ApproachToSetDown(const Sighting& sighting,
                                             std::optional<double> yaw) const;
  // Tells the arm what it is about to hold, if the tool takes it with the arm at `q`.
  void Expect(const vision::Detection& piece, const Sighting& sighting, double top_z,
              const Eigen::VectorXd& q);
  void NoteGrip();
  [[nodiscard]] double RiseToClearWalls() const;
  [[nodiscard]] bool HasTouched() const { return arm_.state().ending == arms::Ending::kContact; }
  [[nodiscard]] bool HasFingers() const;
  [[nodiscard]] double TipHeight() const { return X_WT().translation().z(); }
  [[nodiscard]] std::optional<arms::Load> load() const;

  const Cell& cell_;
  const std::vector<vision::Shape>& shapes_;
  Pilot pilot_;
  ArmLink& arm_ = pilot_.link();
  const arms::Planner& planner_ = pilot_.planner();
  std::vector<arms::Obstacle> walls_;
  Eigen::VectorXd q_park_;
  std::optional<Held> held_;
};

}  // namespace tandem::robot
