#pragma once

#include <optional>

#include "arms/kinematics.h"
#include "sim/emulator/arm_protocol.h"

namespace tandem::emulator {

/// Where the control box has the arm go. It moves one cycle at a time, and judges each step as the
/// robot does, by differencing it backwards. A step that raises any error is not taken.
class Setpoint {
 public:
  /// `arm` has its base at the origin, and must outlive it.
  Setpoint(const arms::Kinematics& arm, const Eigen::Isometry3d& X_TE, const Vector7d& q);

  /// What is wrong with `command` as the first of a motion.
  [[nodiscard]] Errors CheckStart(Generator generator, const ArmCommand& command) const;
  [[nodiscard]] Errors Follow(Generator generator, const ArmCommand& command);
  /// Goes on at constant acceleration, in place of a command that was lost.
  [[nodiscard]] Errors Coast(Generator generator);
  /// Comes to rest where it is, if it is slow enough for that.
  [[nodiscard]] Errors Finish(Generator generator);
  /// Slows as hard as the joints may, along a line in their space.
  void Brake();

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] Eigen::Isometry3d X_OE(const Vector7d& q) const { return arm_->X_WT(q) * X_TE_; }
  /// Whether there is a direction in which the end effector can hardly move.
  [[nodiscard]] bool IsSingular() const;

 private:
  using Jacobian = Eigen::Matrix<double, 6, 7>;

  [[nodiscard]] Errors MoveJoints(const Vector7d& q);
  [[nodiscard]] Errors MoveEndEffector(const Eigen::Isometry3d& X_OE, std::optional<double> elbow);
  [[nodiscard]] Target Differenced(const Vector7d& q, const Eigen::Isometry3d& X_OE) const;
  [[nodiscard]] Errors CheckJoints(const Target& next, Error first_flag) const;
  [[nodiscard]] Errors CheckEndEffector(const Target& next) const;
  [[nodiscard]] Vector7d Solve(const Eigen::Isometry3d& X_OE, std::optional<double> elbow) const;
  Eigen::Isometry3d Linearise(const Vector7d& q, Jacobian& jacobian) const;

  const arms::Kinematics* arm_;
  Eigen::Isometry3d X_TE_;
  Target target_;
  bool steers_elbow_ = false;  // Whether the last Cartesian command did.
};

}  // namespace tandem::emulator
