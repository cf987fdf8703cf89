#include "sim/emulator/setpoint.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

namespace tandem::emulator {
namespace {

using Eigen::Isometry3d;
using Matrix6d = Eigen::Matrix<double, 6, 6>;

struct CartesianLimits {
  double speed;
  double acceleration;
  double jerk;
};
constexpr CartesianLimits kTranslationLimits = {1.7, 13, 6500};
constexpr CartesianLimits kRotationLimits = {2.5, 25, 12500};

// In metres or radians. Franka gives no figure; a smaller leap is still too much jerk.
constexpr double kStartTolerance = 1e-3;
constexpr double kLeastManipulability = 1e-3;  // It is 0.08 in the Panda's usual home posture.
// The third difference multiplies any residue by 1e9, so the solver goes on to the last bit.
constexpr int kNewtonSteps = 3;

// True of NaN, too.
bool Exceeds(double value, double limit) { return !(std::abs(value) <= limit); }

// The translation and the rotation vector that take one pose to another, in the axes of O.
Vector6d Displacement(const Isometry3d& from, const Isometry3d& to) {
  const Eigen::AngleAxisd turn(Eigen::Matrix3d(to.linear() * from.linear().transpose()));
  Vector6d displacement;
  displacement << to.translation() - from.translation(), turn.angle() * turn.axis();
  return displacement;
}

Isometry3d Displaced(const Isometry3d& X, const Vector6d& displacement) {
  const Eigen::Vector3d turn = displacement.tail<3>();
  const Eigen::Quaterniond R =
      Eigen::AngleAxisd(turn.norm(), turn.normalized()) * Eigen::Quaterniond(X.linear());
  return Eigen::Translation3d(X.translation() + displacement.head<3>()) * R.normalized();
}

}  // namespace

Setpoint::Setpoint(const arms::Kinematics& arm, const Isometry3d& X_TE, const Vector7d& q)
    : arm_(&arm), X_TE_(X_TE), target_{.q = q, .X_OE = X_OE(q)} {}

Errors Setpoint::CheckStart(Generator generator, const ArmCommand& command) const {
  Errors errors;
  errors[kJointStartPose] =
      generator == Generator::kJointPosition && !(command.q - target_.q).isZero(kStartTolerance);
  errors[kCartesianStartPose] = generator == Generator::kCartesianPose &&
                                !Displacement(target_.X_OE, command.X_OE).isZero(kStartTolerance);
  errors[kStartElbow] = IsCartesian(generator) && command.elbow &&
                        Exceeds(command.elbow->x() - target_.q[kElbowJoint], kStartTolerance);
  return errors;
}

Errors Setpoint::Follow(Generator generator, const ArmCommand& command) {
  if (generator == Generator::kJointPosition) return MoveJoints(command.q);
  if (generator == Generator::kJointVelocity) {
    return MoveJoints(target_.q + command.dq * kCycleSeconds);
  }
  if (command.elbow && command.elbow->y() != kElbowSignOfPanda) return Errors().set(kElbowSign);
  const auto elbow = command.elbow ? std::optional(command.elbow->x()) : std::nullopt;
  if (generator == Generator::kCartesianVelocity) {
    return MoveEndEffector(Displaced(target_.X_OE, command.V_OE * kCycleSeconds), elbow);
  }
  if (!IsRigid(command.X_OE)) return Errors().set(kInvalidFrame);
  return MoveEndEffector(Displaced(command.X_OE, Vector6d::Zero()), elbow);  // Made orthonormal.
}

Errors Setpoint::Coast(Generator generator) {
  const Vector7d q = target_.q + (target_.dq + target_.ddq * kCycleSeconds) * kCycleSeconds;
  if (!IsCartesian(generator)) return MoveJoints(q);
  const Vector6d V_OE = target_.V_OE + target_.A_OE * kCycleSeconds;
  return MoveEndEffector(Displaced(target_.X_OE, V_OE * kCycleSeconds),
                         steers_elbow_ ? std::optional(q[kElbowJoint]) : std::nullopt);
}

// The first step in place takes the speed to zero, and the second the acceleration.
Errors Setpoint::Finish(Generator generator) {
  Setpoint trial = *this;
  for (int step = 0; step < 2; ++step) {
    const Errors errors = IsCartesian(generator) ? trial.MoveEndEffector(target_.X_OE, std::nullopt)
                                                 : trial.MoveJoints(target_.q);
    if (errors.any()) return errors;
  }
  target_ = {.q = target_.q, .X_OE = X_OE(target_.q)};
  return {};
}

void Setpoint::Brake() {
  double cycles_left = 0;
  for (int i = 0; i < arm_->dof(); ++i) {
    const double most_change = arm_->model().joints[i].limits.acceleration * kCycleSeconds;
    cycles_left = std::max(cycles_left, std::abs(target_.dq[i]) / most_change);
  }
  if (cycles_left <= 1) {
    target_ = {.q = target_.q, .X_OE = X_OE(target_.q)};
    return;
  }
  const Vector7d q = target_.q + (1 - 1 / cycles_left) * target_.dq * kCycleSeconds;
  target_ = Differenced(q, X_OE(q));
}

Errors Setpoint::MoveJoints(const Vector7d& q) {
  const Target next = Differenced(q, X_OE(q));
  const Errors errors = CheckJoints(next, kJointRange);
  if (errors.none()) target_ = next;
  return errors;
}

Errors Setpoint::MoveEndEffector(const Isometry3d& X_OE, std::optional<double> elbow) {
  const Target next = Differenced(Solve(X_OE, elbow), X_OE);
  const Errors errors = CheckEndEffector(next) | CheckJoints(next, kSolvedJointRange);
  if (errors.none()) target_ = next;
  steers_elbow_ = elbow.has_value();
  return errors;
}

Target Setpoint::Differenced(const Vector7d& q, const Isometry3d& X_OE) const {
  Target next{.q = q, .X_OE = X_OE};
  next.dq = (q - target_.q) / kCycleSeconds;
  next.ddq = (next.dq - target_.dq) / kCycleSeconds;
  next.V_OE = Displacement(target_.X_OE, X_OE) / kCycleSeconds;
  next.A_OE = (next.V_OE - target_.V_OE) / kCycleSeconds;
  return next;
}

// The flags for range, speed, acceleration and jerk follow each other.
Errors Setpoint::CheckJoints(const Target& next, Error first_flag) const {
  Errors errors;
  for (int i = 0; i < arm_->dof(); ++i) {
    const arms::JointLimits& limits = arm_->model().joints[i].limits;
    // A joint that has braked to a stop beyond its range may come back.
    const bool in_range = std::min(limits.min, target_.q[i]) <= next.q[i] &&
                          next.q[i] <= std::max(limits.max, target_.q[i]);
    if (!in_range) errors.set(first_flag);
    if (Exceeds(next.dq[i], limits.speed)) errors.set(first_flag + 1);
    if (Exceeds(next.ddq[i], limits.acceleration)) errors.set(first_flag + 2);
    if (Exceeds(next.ddq[i] - target_.ddq[i], limits.jerk * kCycleSeconds)) {
      errors.set(first_flag + 3);
    }
  }
  return errors;
}

Errors Setpoint::CheckEndEffector(const Target& next) const {
  const Vector6d jerk = (next.A_OE - target_.A_OE) / kCycleSeconds;
  const auto exceeds = [](const Vector6d& rate, double CartesianLimits::* limit) {
    return Exceeds(rate.head<3>().norm(), kTranslationLimits.*limit) ||
           Exceeds(rate.tail<3>().norm(), kRotationLimits.*limit);
  };
  Errors errors;
  errors[kCartesianSpeed] = exceeds(next.V_OE, &CartesianLimits::speed);
  errors[kCartesianAcceleration] = exceeds(next.A_OE, &CartesianLimits::acceleration);
  errors[kCartesianJerk] = exceeds(jerk, &CartesianLimits::jerk);
  return errors;
}

// Newton's method, with the least motion of the joints. A commanded elbow takes no part in it.
Vector7d Setpoint::Solve(const Isometry3d& X_OE, std::optional<double> elbow) const {
  Vector7d q = target_.q;
  if (elbow) q[kElbowJoint] = *elbow;
  for (int step = 0; step < kNewtonSteps; ++step) {
    Jacobian J;
    const Vector6d error = Displacement(Linearise(q, J), X_OE);
    if (elbow) J.col(kElbowJoint).setZero();
    q += J.transpose() * Matrix6d(J.lazyProduct(J.transpose())).ldlt().solve(error);
  }
  return q;
}

Isometry3d Setpoint::Linearise(const Vector7d& q, Jacobian& jacobian) const {
  arms::Jacobian of_tip;
  const Isometry3d X_OT = arm_->X_WT(q, of_tip);
  const Eigen::Vector3d p_TE_O = X_OT.linear() * X_TE_.translation();
  jacobian = of_tip;
  for (auto column : jacobian.colwise()) column.head<3>() += column.tail<3>().cross(p_TE_O);
  return X_OT * X_TE_;
}

bool Setpoint::IsSingular() const {
  Jacobian J;
  Linearise(target_.q, J);
  const double determinant = Matrix6d(J.lazyProduct(J.transpose())).ldlt().vectorD().prod();
  return determinant < kLeastManipulability * kLeastManipulability;
}

}  // namespace tandem::emulator
