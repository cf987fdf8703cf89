#pragma once

#include "arms/collision.h"
#include "sim/emulator/control_box.h"
#include "sim/world.h"

namespace tandem::emulator {

/// What an arm in Bullet would measure: its angles, and the contacts of its links and of the piece
/// that it holds.
class Sensors {
 public:
  /// `world` must outlive it.
  Sensors(const sim::World& world, std::size_t arm);

  /// Call it after each step.
  /// @param q_target What the joints were aiming for.
  /// @param stiffness Of each joint.
  [[nodiscard]] Reading Read(const Vector7d& q_target, const Vector7d& stiffness);

 private:
  // What some forces on the arm come to, in its joints and at its base.
  struct Strain {
    Vector7d tau = Vector7d::Zero();
    Vector6d F_O = Vector6d::Zero();
  };

  [[nodiscard]] Strain FromContacts() const;
  [[nodiscard]] Strain FromLip() const;
  [[nodiscard]] Strain FromGravity() const;
  void Add(int link, const Eigen::Vector3d& p_WP, const Eigen::Vector3d& force_W,
           Strain& strain) const;
  [[nodiscard]] std::optional<int> LinkOf(const btCollisionObject& object) const;

  const btCollisionWorld& bullet_;
  const sim::SimulatedArm& arm_;
  sim::Part part_;
  arms::CollisionWatch self_;
  std::vector<Eigen::Isometry3d> X_WL_;  // Of each link, at this reading.
  Vector7d q_clear_;                     // Where it last touched nothing.
};

}  // namespace tandem::emulator
