#pragma once

#include <memory>
#include <vector>

#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include "arms/kinematics.h"
#include "sim/inverse_dynamics.h"
#include "sim/physics.h"

namespace tandem::sim {

/// An arm in Bullet: a multibody on a fixed base, with a motor at each joint. The tool is one more
/// link, on a fixed joint. It is in the world for as long as it lives.
class Articulation {
 public:
  Articulation(Physics& physics, Part part, const arms::Kinematics& arm, const Eigen::VectorXd& q);
  ~Articulation();
  Articulation(const Articulation&) = delete;
  Articulation& operator=(const Articulation&) = delete;

  /// The motors try to be at `q` after the next step, within their torque limits.
  void Aim(const Eigen::VectorXd& q);
  /// The same for one step of an arm that is awake and touches nothing. The torques that the
  /// solver would arrive at for its motors are then known beforehand, and it is spared the search.
  void AimFreely(const Eigen::VectorXd& q);
  /// Call it before each step, once the arm has been aimed.
  void BeginStep();
  /// Keeps it from sleeping through the next step.
  void Wake();

  void ReadAngles(Eigen::VectorXd& q) const;
  [[nodiscard]] btMultiBody& body() { return body_; }
  /// Its frame is T, at the tip.
  [[nodiscard]] const btMultiBodyLinkCollider& tool() const { return *colliders_.back(); }
  [[nodiscard]] btMultiBodyLinkCollider& tool() { return *colliders_.back(); }
  /// The tool's rigid part, in T. A Hand adds its fingers to it.
  [[nodiscard]] btCompoundShape& tool_shape() {
    return static_cast<btCompoundShape&>(*shapes_.back());
  }

 private:
  void AddLinks(const arms::Kinematics& arm);
  void AddColliders(Part part, const arms::Kinematics& arm, const Eigen::VectorXd& q);

  Physics& physics_;
  btMultiBody body_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btMultiBodyLinkCollider>> colliders_;  // The base's first.
  std::vector<std::unique_ptr<btMultiBodyJointMotor>> motors_;
  InverseDynamics dynamics_;
  Eigen::VectorXd efforts_;
  Eigen::VectorXd accelerations_;
  bool only_turns_ = true;     // Those are the joints that `dynamics_` knows.
  bool is_free_ = false;       // For the coming step.
  bool solves_motors_ = true;  // Whether they are in the world.
};

}  // namespace tandem::sim
