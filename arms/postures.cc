#include "arms/postures.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <tuple>
#include <utility>

#include "arms/hand.h"
#include "arms/inverse_kinematics.h"

namespace tandem::arms {
namespace {

using Eigen::Vector3d;
using Eigen::VectorXd;

constexpr double kFullTurn = 2 * std::numbers::pi;

/// The change of posture from `q` that curls the arm in its own plane by a radian a joint. Joints
/// that twist, rather than bend, have no part in it.
VectorXd CurlFrom(const Kinematics& arm, const VectorXd& q) {
  Jacobian jacobian;
  arm.X_WT(q, jacobian);
  const auto axes_W = jacobian.bottomRows<3>();
  Eigen::Index most_level = 0;
  axes_W.row(2).cwiseAbs().minCoeff(&most_level);
  return axes_W.transpose().lazyProduct(axes_W.col(most_level));
}

// High links clear the furniture, and a wrist that points outward leaves the most reach to spare.
// `cost_of_spread` is the height that a link loses for each metre that it lies out from the base.
double MeritOfStance(const Kinematics& arm, const VectorXd& q, double cost_of_spread) {
  double sum = 0;
  for (const Eigen::Isometry3d& X_WL : arm.LinkPoses(q)) {
    const Vector3d p_BL_W = X_WL.translation() - arm.X_WB().translation();
    sum += p_BL_W.z() - cost_of_spread * p_BL_W.head<2>().norm();
  }
  return sum;
}

// In mid-range many arms stand straight, and could bend either way. It tries both.
std::optional<VectorXd> FindByCurling(const Kinematics& arm, const Vector3d& p_WT) {
  constexpr double kCurl = 0.5;
  const VectorXd q_middle = arm.model().q_middle();
  const VectorXd curl = CurlFrom(arm, q_middle);
  const auto height = [&](const VectorXd& q) {
    return MeritOfStance(arm, q, /*cost_of_spread=*/0);
  };
  std::optional<VectorXd> highest;
  for (const double amount : {kCurl, -kCurl}) {
    auto q = SolveIkLocally(arm, PointingDownAt(p_WT), Facing(arm, q_middle + amount * curl, p_WT));
    if (q && (!highest || height(*q) > height(*highest))) highest = std::move(q);
  }
  return highest;
}

// The same stance, with each joint that goes all the way round as near to its middle as it can be.
VectorXd Unwound(const ArmModel& model, VectorXd q) {
  for (int i = 0; i < model.dof(); ++i) {
    const double middle = model.joints[i].limits.middle();
    if (!model.joints[i].slides) q[i] = middle + std::remainder(q[i] - middle, kFullTurn);
  }
  return q;
}

std::optional<VectorXd> FindAmongMany(const Kinematics& arm, const Vector3d& p_WT,
                                      const std::vector<Obstacle>& obstacles) {
  constexpr int kStarts = 64;
  constexpr double kHeightWorthARadian = 0.01;
  const VectorXd q_middle = arm.model().q_middle();
  CollisionWatch collisions(arm, obstacles, std::nullopt);
  std::minstd_rand random;  // Its default seed: the same starts every time.
  std::optional<VectorXd> best;
  std::pair<bool, double> best_merit;
  for (int start = 0; start < kStarts; ++start) {
    VectorXd q_seed = q_middle;
    for (int i = 0; i + 1 < arm.dof(); ++i) {
      const JointLimits& limits = arm.model().joints[i].limits;
      const double share = static_cast<double>(random()) / std::minstd_rand::max();
      q_seed[i] += (share - 0.5) * std::min(limits.max - limits.min, kFullTurn);
    }
    const auto found = SolveIkLocally(arm, PointingDownAt(p_WT), Facing(arm, q_seed, p_WT));
    if (!found) continue;
    const VectorXd q = Unwound(arm.model(), *found);
    const double stance = MeritOfStance(arm, q, /*cost_of_spread=*/0.5);
    const std::pair merit(!collisions.FindAt(q),
                          stance - kHeightWorthARadian * (q - q_middle).norm());
    if (!best || merit > best_merit) std::tie(best, best_merit) = std::tie(q, merit);
  }
  return best;
}

}  // namespace

double HeadingOf(const Eigen::Isometry3d& X_WT) {
  const Vector3d closing_W = (X_WT * hand::X_TH()).linear().col(1);
  return std::atan2(closing_W.y(), closing_W.x());
}

std::optional<VectorXd> Turned(const Kinematics& arm, const VectorXd& q, const Heading& heading) {
  Jacobian jacobian;
  const Eigen::Isometry3d X_WT = arm.X_WT(q, jacobian);
  const int wrist = arm.dof() - 1;
  const JointLimits& limits = arm.model().joints[wrist].limits;
  const double least = std::remainder(heading.angle - HeadingOf(X_WT), heading.period);
  // The other joints help only when the wrist cannot do it alone, either way round.
  for (const bool by_wrist_alone : {true, false}) {
    for (const double turn : {least, least - std::copysign(heading.period, least)}) {
      ToolGoal goal{X_WT};
      goal.X_WT.linear() = Eigen::AngleAxisd(turn, Vector3d::UnitZ()) * X_WT.linear();
      const double wanted = q[wrist] + turn * jacobian(5, wrist);
      VectorXd q_seed = q;
      q_seed[wrist] = std::clamp(wanted, limits.min, limits.max);
      if (by_wrist_alone != (q_seed[wrist] == wanted)) continue;
      if (auto turned = SolveIkLocally(arm, goal, q_seed)) return turned;
    }
  }
  return std::nullopt;
}

VectorXd Facing(const Kinematics& arm, VectorXd q, const Vector3d& p_W) {
  const std::vector<Joint>& joints = arm.model().joints;
  const auto joint = std::ranges::find(joints, false, &Joint::slides);
  if (joint == joints.end()) return q;
  const auto swing = joint - joints.begin();
  const Eigen::Isometry3d X_JW = (arm.LinkPoses(q)[swing] * joint->X_PJ).inverse();
  const Vector3d from = joint->axis.cross(X_JW * arm.X_WT(q).translation());
  const Vector3d to = joint->axis.cross(X_JW * p_W);
  const double angle = q[swing] + std::atan2(from.cross(to).dot(joint->axis), from.dot(to));

  const JointLimits& limits = joint->limits;
  const bool allowed = limits.min <= angle && angle <= limits.max;
  const double nearest_middle =
      limits.middle() + std::remainder(angle - limits.middle(), kFullTurn);
  q[swing] = allowed ? angle : std::clamp(nearest_middle, limits.min, limits.max);
  return q;
}

// An arm with a joint to spare has a continuum of postures, of which curling finds the plainest.
// Any other has a few, far apart.
std::optional<VectorXd> FindRestPosture(const Kinematics& arm, const Vector3d& p_WT,
                                        const std::vector<Obstacle>& obstacles) {
  constexpr int kJointsForAPose = 6;
  std::optional<VectorXd> curled;
  if (arm.dof() > kJointsForAPose) curled = FindByCurling(arm, p_WT);
  if (curled && !FindCollision(arm, *curled, obstacles)) return curled;
  std::optional<VectorXd> other = FindAmongMany(arm, p_WT, obstacles);
  return other ? other : curled;
}

}  // namespace tandem::arms
