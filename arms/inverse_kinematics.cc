#include "arms/inverse_kinematics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <utility>

#include <Eigen/Cholesky>

namespace tandem::arms {
namespace {

using Eigen::Vector3d;
using Eigen::VectorXd;
using Twist = Eigen::Matrix<double, 6, 1>;
using std::numbers::pi;

constexpr double kTolerance = 1e-6;    // Metres and radians together.
constexpr double kLimitMargin = 1e-4;  // So that no later rounding carries an answer past a limit.
constexpr int kMaxSteps = 60;
constexpr int kRestarts = 48;

// Damping grows with the error: careful steps far from the goal, and Newton's own close to it.
constexpr double kDampingPerSquaredError = 0.1;
constexpr double kLeastDamping = 1e-8;

// Early steps also go this share of the way back to the seed, as far as that leaves the tool where
// it is. Later ones do not, because the pull slows the last digits down.
constexpr double kPull = 0.3;
constexpr int kPulledSteps = 10;

/// The shortest turn, as a rotation vector in W, that gives the tool the attitude of `goal`.
Vector3d TurnToward(const ToolGoal& goal, const Eigen::Matrix3d& R_WT) {
  if (!goal.free_turn) {
    const Eigen::AngleAxisd turn(goal.X_WT.linear() * R_WT.transpose());
    return turn.angle() * turn.axis();
  }
  const Vector3d wanted = goal.X_WT.linear().col(2);
  const Vector3d normal = R_WT.col(2).cross(wanted);
  const double sine = normal.norm();
  const Vector3d axis = sine > 0 ? Vector3d(normal / sine) : Vector3d(R_WT.col(0));
  return std::atan2(sine, R_WT.col(2).dot(wanted)) * axis;
}

/// Makes `jacobian` blind to turning about `axis_W`, so that no joint works to prevent it.
void IgnoreTurnAbout(const Vector3d& axis_W, Jacobian& jacobian) {
  for (auto column : jacobian.colwise()) column.tail<3>() -= axis_W.dot(column.tail<3>()) * axis_W;
}

/// The step nearest to `preferred` that moves the tool by `error`, by damped least squares.
VectorXd DampedStep(const Jacobian& jacobian, const Twist& error, const VectorXd& preferred) {
  Eigen::Matrix<double, 6, 6> gram = jacobian.lazyProduct(jacobian.transpose());
  gram.diagonal().array() += kLeastDamping + kDampingPerSquaredError * error.squaredNorm();
  const Twist weights = gram.llt().solve(error - jacobian.lazyProduct(preferred));
  return preferred + jacobian.transpose().lazyProduct(weights);
}

double Confine(double angle, const JointLimits& limits) {
  return std::min(std::max(angle, limits.min + kLimitMargin), limits.max - kLimitMargin);
}

/// Takes one step from `q`. A joint that would pass a limit stops there, and the rest make up for
/// it. Spoils `jacobian`.
void StepWithinLimits(const ArmModel& model, Jacobian& jacobian, Twist error, VectorXd preferred,
                      VectorXd& q) {
  VectorXd step = DampedStep(jacobian, error, preferred);
  for (int i = 0; i < model.dof(); ++i) {
    const double allowed = Confine(q[i] + step[i], model.joints[i].limits);
    if (allowed == q[i] + step[i]) continue;
    preferred[i] = allowed - q[i];
    error -= preferred[i] * jacobian.col(i);
    jacobian.col(i).setZero();
    step = DampedStep(jacobian, error, preferred);
  }
  for (int i = 0; i < model.dof(); ++i) q[i] = Confine(q[i] + step[i], model.joints[i].limits);
}

bool IsWithinLimits(const ArmModel& model, const VectorXd& q) {
  for (int i = 0; i < model.dof(); ++i) {
    if (q[i] != Confine(q[i], model.joints[i].limits)) return false;
  }
  return true;
}

std::optional<VectorXd> Descend(const Kinematics& arm, const ToolGoal& goal, const Posture& q_seed,
                                VectorXd q) {
  Jacobian jacobian;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Eigen::Isometry3d X_WT = arm.X_WT(q, jacobian);
    Twist error;
    error.head<3>() = goal.X_WT.translation() - X_WT.translation();
    error.tail<3>() = TurnToward(goal, X_WT.linear());
    if (error.norm() < kTolerance && IsWithinLimits(arm.model(), q)) return q;

    if (goal.free_turn) IgnoreTurnAbout(X_WT.linear().col(2), jacobian);
    const double pull = step < kPulledSteps ? kPull : 0;
    StepWithinLimits(arm.model(), jacobian, error, pull * (q_seed - q), q);
  }
  return std::nullopt;
}

/// A posture within the limits, and within half a turn of `q_seed` on a continuous joint.
VectorXd DrawPosture(const ArmModel& model, const Posture& q_seed, std::minstd_rand& random) {
  VectorXd q(model.dof());
  for (int i = 0; i < model.dof(); ++i) {
    const JointLimits& limits = model.joints[i].limits;
    const double share = static_cast<double>(random()) / std::minstd_rand::max();
    q[i] = std::isfinite(limits.min) ? std::lerp(limits.min, limits.max, share)
                                     : q_seed[i] + std::lerp(-pi, pi, share);
  }
  return q;
}

}  // namespace

ToolGoal PointingDownAt(const Vector3d& p_WT) {
  return {.X_WT = Eigen::Translation3d(p_WT) * Eigen::AngleAxisd(pi, Vector3d::UnitX()),
          .free_turn = true};
}

std::optional<VectorXd> SolveIkLocally(const Kinematics& arm, const ToolGoal& goal,
                                       const Posture& q_seed) {
  return Descend(arm, goal, q_seed, q_seed);
}

std::optional<VectorXd> SolveIk(const Kinematics& arm, const ToolGoal& goal,
                                const Posture& q_seed) {
  if (auto q = SolveIkLocally(arm, goal, q_seed)) return q;

  std::minstd_rand random;  // Its default seed: the same starts every time.
  std::optional<VectorXd> nearest;
  for (int i = 0; i < kRestarts; ++i) {
    auto q = Descend(arm, goal, q_seed, DrawPosture(arm.model(), q_seed, random));
    if (q && (!nearest || (*q - q_seed).norm() < (*nearest - q_seed).norm())) {
      nearest = std::move(q);
    }
  }
  return nearest;
}

}  // namespace tandem::arms
