#include "arms/planner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "arms/hand.h"
#include "arms/inverse_kinematics.h"
#include "arms/timing.h"

namespace tandem::arms {
namespace {

using Eigen::Vector3d;
using Eigen::VectorXd;

// Below this height over a surface there are walls and other pieces, so the tool and its load move
// only up and down.
constexpr double kClearHeight = 0.055;
constexpr double kShortestDescent = 0.02;

// A creeping tip takes this long to use up its compliance, which is time enough for a stiff arm to
// feel the touch and stop before its reflex trips: 50 mm/s with a cup, and 15 mm/s with a Hand.
constexpr double kTimeToYield = 0.1;
constexpr double kSlowestCreep = 0.01;
constexpr double kFastestCreep = 0.05;

constexpr double kDeepestSurface = 0.03;  // Below where it is described.

// Arches to try in turn. The first cuts the corner, because a full swing sweeps far into the space
// of the neighbours. The rest keep away from the base, and go ever higher.
constexpr auto kArches = std::to_array<Arch>({{0, 0.6}, {0, 0}, {0.1, 0}, {0.2, 0}, {0.4, 0}});

Refusal OutOfReach(std::string reason) { return {Refusal::Kind::kOutOfReach, std::move(reason)}; }

std::string Describe(const Vector3d& p_W) {
  return fmt::format("({:.3f}, {:.3f}, {:.3f})", p_W.x(), p_W.y(), p_W.z());
}

Refusal NoVerticalFrom(const Vector3d& p_WT) {
  return OutOfReach(fmt::format("the line straight up from {} is out of reach", Describe(p_WT)));
}

/// Why the arm cannot stand at `q`, if its joints cannot.
std::optional<Refusal> RefusePosture(const ArmModel& model, const Posture& q) {
  const Trajectory standstill(1, q.replicate(1, 4));
  if (auto broken = FindBrokenLimit(standstill, model)) return OutOfReach(*std::move(broken));
  return std::nullopt;
}

/// `q`, turned about the first joint so that the tip lies in the direction of `p_W`, or as nearly
/// so as the joint allows.
VectorXd Facing(const Kinematics& arm, VectorXd q, const Vector3d& p_W) {
  const Joint& joint = arm.model().joints.front();
  const Eigen::Isometry3d X_JW = (arm.X_WB() * joint.X_PJ).inverse();
  const Vector3d from = joint.axis.cross(X_JW * arm.X_WT(q).translation());
  const Vector3d to = joint.axis.cross(X_JW * p_W);
  const double angle = q[0] + std::atan2(from.cross(to).dot(joint.axis), from.dot(to));

  const JointLimits& limits = joint.limits;
  const bool allowed = limits.min <= angle && angle <= limits.max;
  const double nearest_middle =
      limits.middle() + std::remainder(angle - limits.middle(), 2 * std::numbers::pi);
  q[0] = allowed ? angle : std::clamp(nearest_middle, limits.min, limits.max);
  return q;
}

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

/// `trajectory` without the knots that lift the tip by its first `rise`, and those that lower it by
/// its last `fall`. Nothing if those are all of them.
std::optional<Trajectory> Trimmed(const Trajectory& trajectory, const Kinematics& arm, double rise,
                                  double fall) {
  const auto is_within = [&](double height, int knot, int end_knot) {
    constexpr double kRounding = 1e-5;
    const auto z = [&](int i) {
      return arm.X_WT(trajectory.PostureAt(i * trajectory.knot_interval())).translation().z();
    };
    const double above_end = z(knot) - z(end_knot);
    return -kRounding < above_end && above_end < height;
  };
  int first = 0;
  int last = trajectory.intervals();
  while (first < last && is_within(rise, first, 0)) ++first;
  while (first < last && is_within(fall, last, trajectory.intervals())) --last;
  if (first == last) return std::nullopt;
  return Trajectory(trajectory.knot_interval(),
                    trajectory.control_points().middleCols(first, last - first + 3));
}

double SumOfLinkHeights(const Kinematics& arm, const VectorXd& q) {
  double sum = 0;
  for (const Eigen::Isometry3d& X_WL : arm.LinkPoses(q)) sum += X_WL.translation().z();
  return sum;
}

}  // namespace

Planner::Planner(Kinematics arm, std::vector<Obstacle> obstacles, VectorXd q_rest, double speed)
    : arm_(std::move(arm)),
      obstacles_(std::move(obstacles)),
      q_rest_(std::move(q_rest)),
      speed_(speed) {
  if (q_rest_.size() != arm_.dof()) {
    throw std::invalid_argument(fmt::format("the rest posture has {} angles, but {} has {} joints",
                                            q_rest_.size(), arm_.model().name, arm_.dof()));
  }
  if (!(speed > 0 && speed <= 1)) {
    throw std::invalid_argument(fmt::format("speed must be above 0 and at most 1, not {}", speed));
  }
}

Plan Planner::Approach(const Posture& q_from, const Vector3d& p_WT, const std::optional<Load>& load,
                       const Descent& descent) const {
  const auto q_end = PostureAt(p_WT - descent.below * Vector3d::UnitZ(), descent.across);
  if (!q_end) return OutOfReach(fmt::format("{} is out of reach", Describe(p_WT)));

  // The descent is built from the bottom up, so that it ends in the posture that was chosen.
  const double creep =
      std::clamp(arm_.tool().compliance / kTimeToYield, kSlowestCreep, kFastestCreep);
  const double creep_height = descent.above + creep * SmoothingTime(arm_.model()) / 2;
  const double height = std::max(HeightToClear(p_WT, load), creep_height + kShortestDescent);
  Route arrival = {{*q_end}};
  const bool reachable = Rise(arm_, descent.below + creep_height, arrival, creep) &&
                         Rise(arm_, height - creep_height, arrival);
  if (!reachable) return NoVerticalFrom(p_WT);
  return Cross(q_from, arrival, load, descent.below);
}

Plan Planner::Lift(const Posture& q_from, double height, const std::optional<Load>& load) const {
  if (auto refusal = RefusePosture(arm_.model(), q_from)) return *refusal;
  Route route = {{q_from}};
  if (!Rise(arm_, height, route)) return NoVerticalFrom(arm_.X_WT(q_from).translation());
  return TimeAndCheck(route, load);
}

Plan Planner::MoveTo(const Posture& q_from, const Posture& q_goal,
                     const std::optional<Load>& load) const {
  const auto arrival = RiseClear(q_goal, load);
  if (const auto* refusal = std::get_if<Refusal>(&arrival)) return *refusal;
  return Cross(q_from, std::get<Route>(arrival), load);
}

std::optional<VectorXd> Planner::PostureAt(const Vector3d& p_WT,
                                           std::optional<double> across) const {
  const auto q = SolveIk(arm_, PointingDownAt(p_WT), Facing(arm_, q_rest_, p_WT));
  return q && across ? Turned(*q, *across) : q;
}

std::optional<VectorXd> Planner::Turned(const VectorXd& q, double across) const {
  Jacobian jacobian;
  const Eigen::Isometry3d X_WT = arm_.X_WT(q, jacobian);
  const Vector3d closing_W = (X_WT * hand::X_TH()).linear().col(1);
  // The fingers are alike, so half a turn more or less does as well.
  const double least =
      std::remainder(across - std::atan2(closing_W.y(), closing_W.x()), std::numbers::pi);
  for (const double turn : {least, least - std::copysign(std::numbers::pi, least)}) {
    ToolGoal goal{X_WT};
    goal.X_WT.linear() = Eigen::AngleAxisd(turn, Vector3d::UnitZ()) * X_WT.linear();
    VectorXd q_seed = q;
    const int wrist = arm_.dof() - 1;
    q_seed[wrist] += turn * jacobian(5, wrist);
    if (RefusePosture(arm_.model(), q_seed)) continue;
    if (auto turned = SolveIkLocally(arm_, goal, q_seed)) return turned;
  }
  return std::nullopt;
}

double Planner::HeightOverSurface(const Vector3d& p_WT, const std::optional<Load>& load) const {
  std::optional<double> surface;
  for (const Obstacle& obstacle : obstacles_) {
    const double top = obstacle.box.max().z();
    const bool beneath = top <= p_WT.z() + kDeepestSurface &&
                         obstacle.box.contains(Vector3d(p_WT.x(), p_WT.y(), top));
    if (beneath) surface = std::max(top, surface.value_or(top));
  }
  const double bottom = p_WT.z() - (load ? load->height : 0);
  return bottom - surface.value_or(arm_.X_WB().translation().z());
}

double Planner::HeightToClear(const Vector3d& p_WT, const std::optional<Load>& load) const {
  return kClearHeight + RiseLostToSmoothing(arm_.model()) - HeightOverSurface(p_WT, load);
}

std::variant<Route, Refusal> Planner::RiseClear(const Posture& q,
                                                const std::optional<Load>& load) const {
  if (auto refusal = RefusePosture(arm_.model(), q)) return *refusal;
  const Vector3d p_WT = arm_.X_WT(q).translation();
  const double height = HeightToClear(p_WT, load);
  Route route = {{q}};
  if (height > 0 && !Rise(arm_, height, route)) return NoVerticalFrom(p_WT);
  return route;
}

Plan Planner::Cross(const Posture& q_from, const Route& arrival, const std::optional<Load>& load,
                    double overtravel) const {
  const auto rise = RiseClear(q_from, load);
  if (const auto* refusal = std::get_if<Refusal>(&rise)) return *refusal;
  const auto& departure = std::get<Route>(rise);

  std::optional<Plan> first_refusal;  // It names what is in the most natural way.
  for (const Arch& arch : kArches) {
    const auto route = JoinByArch(arm_, departure, arrival, arch);
    if (!route) continue;
    Plan plan = TimeAndCheck(*route, load, overtravel);
    if (std::holds_alternative<Trajectory>(plan)) return plan;
    if (!first_refusal) first_refusal = std::move(plan);
  }
  if (first_refusal) return *first_refusal;
  return TimeAndCheck(JoinDirectly(departure, arrival), load, overtravel);
}

Plan Planner::TimeAndCheck(const Route& route, const std::optional<Load>& load,
                           double overtravel) const {
  Trajectory trajectory = TimePath(route, arm_.model(), speed_);
  if (auto broken = FindBrokenLimit(trajectory, arm_.model())) return OutOfReach(*broken);
  const double height = HeightOverSurface(arm_.X_WT(route.front().q).translation(), load);
  const auto middle = Trimmed(trajectory, arm_, std::min(-height, kDeepestSurface), overtravel);
  if (auto hit = middle ? FindCollision(arm_, *middle, obstacles_, load) : std::nullopt) {
    return Refusal{Refusal::Kind::kBlocked, *hit};
  }
  return trajectory;
}

std::optional<VectorXd> FindRestPosture(const Kinematics& arm, const Vector3d& p_WT) {
  // In mid-range many arms stand straight, and could bend either way. Try both; keep the higher.
  constexpr double kCurl = 0.5;
  const ToolGoal goal = PointingDownAt(p_WT);
  const VectorXd q_middle = arm.model().q_middle();
  const VectorXd curl = CurlFrom(arm, q_middle);
  std::optional<VectorXd> highest;
  for (const double amount : {kCurl, -kCurl}) {
    auto q = SolveIkLocally(arm, goal, Facing(arm, q_middle + amount * curl, p_WT));
    if (q && (!highest || SumOfLinkHeights(arm, *q) > SumOfLinkHeights(arm, *highest))) {
      highest = std::move(q);
    }
  }
  return highest ? highest : SolveIk(arm, goal, Facing(arm, q_middle, p_WT));
}

}  // namespace tandem::arms
