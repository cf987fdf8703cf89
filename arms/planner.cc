#include "arms/planner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "arms/detour.h"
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

// To try in turn. Timing cuts a path's corners a little, and a wide margin may leave no way.
constexpr auto kMarginsOfDetours = std::to_array({0.025, 0.012, 0.005, 0.005});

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

// An arch that is raised to clear an obstacle may swing wider than the arm is allowed to.
bool IsWithinFence(const Route& route, const std::optional<Detours>& detours) {
  if (!detours || !detours->fence) return true;
  return std::ranges::all_of(route, detours->fence(route.front().q, route.back().q), &Waypoint::q);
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
  const auto q_end = PostureAt(p_WT - descent.below * Vector3d::UnitZ(), descent.heading);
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

std::optional<Trajectory> Planner::Resume(const Trajectory& trajectory, const Posture& q) const {
  const std::optional<Route> rest = RestOf(trajectory, q);
  if (!rest) return std::nullopt;
  return TimePath(*rest, arm_.model(), speed_);
}

std::optional<VectorXd> Planner::PostureAt(const Vector3d& p_WT,
                                           const std::optional<Heading>& heading) const {
  const auto q = SolveIk(arm_, PointingDownAt(p_WT), Facing(arm_, q_rest_, p_WT));
  return q && heading ? Turned(arm_, *q, *heading) : q;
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
    const bool is_clear = std::holds_alternative<Trajectory>(plan);
    if (is_clear && (!first_refusal || IsWithinFence(*route, detours_))) return plan;
    if (!first_refusal) first_refusal = std::move(plan);
  }
  Plan plan = first_refusal ? *std::move(first_refusal)
                            : TimeAndCheck(JoinDirectly(departure, arrival), load, overtravel);
  if (!detours_ || std::holds_alternative<Trajectory>(plan)) return plan;
  if (auto detour = GoRound(departure, arrival, load, overtravel)) return *std::move(detour);
  return plan;
}

std::optional<Trajectory> Planner::GoRound(const Route& departure, const Route& arrival,
                                           const std::optional<Load>& load,
                                           double overtravel) const {
  const auto is_clear = [&](const Route& route, double past_goal) {
    return route.size() < 2 ||
           std::holds_alternative<Trajectory>(TimeAndCheck(route, load, past_goal));
  };
  // No way round helps if it is the way up or the way down that is blocked.
  if (!is_clear(departure, 0) || !is_clear({arrival.rbegin(), arrival.rend()}, overtravel)) {
    return std::nullopt;
  }
  int attempt = 0;
  for (const double margin : kMarginsOfDetours) {
    const std::vector<VectorXd> path = FindDetour(arm_, departure.back().q, arrival.back().q,
                                                  obstacles_, load, margin, *detours_, attempt++);
    if (path.empty()) continue;
    Plan plan = TimeAndCheck(JoinByPath(departure, path, arrival), load, overtravel);
    if (auto* trajectory = std::get_if<Trajectory>(&plan)) return std::move(*trajectory);
  }
  return std::nullopt;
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

}  // namespace tandem::arms
