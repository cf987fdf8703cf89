#include "arms/route.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "arms/inverse_kinematics.h"

namespace tandem::arms {
namespace {

using Eigen::Vector2d;
using Eigen::VectorXd;

constexpr double kRiseSpacing = 0.006;      // Close enough to keep a line straight to 0.05 mm.
constexpr double kSlowRiseSpacing = 0.003;  // A cap on speed takes hold within half a spacing.
constexpr int kCrossingSteps = 48;

// A line is a curve in joint space, and smoothing cuts across it. Over this length, by 0.2 mm or
// so.
constexpr double kLongestSmoothedLine = 0.03;

// How far a rise's direction carries on into the arch. More would be a detour; less, a corner to
// slow down for.
constexpr double kHandlePerSpan = 0.22;
constexpr double kLongestHandle = 0.11;

Vector2d CubicBezier(const Vector2d& start, const Vector2d& start_handle,
                     const Vector2d& end_handle, const Vector2d& end, double u) {
  const double w = 1 - u;
  return w * w * w * start + 3 * w * u * (w * start_handle + u * end_handle) + u * u * u * end;
}

/// `route`, and then `arrival` from its last waypoint to its first.
Route ThenDown(Route route, const Route& arrival) {
  // A cap on pace belongs to the stretch before its waypoint, which is now the stretch after.
  route.push_back({arrival.back().q});
  for (size_t i = arrival.size() - 1; i > 0; --i) {
    route.push_back({arrival[i - 1].q, arrival[i].max_pace});
  }
  return route;
}

}  // namespace

bool Rise(const Kinematics& arm, double height, Route& route, std::optional<double> max_speed) {
  const Eigen::Isometry3d X_WT = arm.X_WT(route.back().q);
  const double spacing = max_speed ? kSlowRiseSpacing : kRiseSpacing;
  const double steps = std::max(1.0, std::ceil(std::abs(height) / spacing));
  if (const double smoothing = SmoothingTime(arm.model()); smoothing > 0) {
    const double straight_speed = kLongestSmoothedLine / smoothing;
    max_speed = std::min(straight_speed, max_speed.value_or(straight_speed));
  }
  for (int step = 1; step <= steps; ++step) {
    const Eigen::Translation3d raise(0, 0, height * step / steps);
    auto q = SolveIkLocally(arm, {.X_WT = raise * X_WT}, route.back().q);
    if (!q) return false;
    route.push_back({*std::move(q)});
    double& max_pace = route.back().max_pace;
    if (max_speed) max_pace = std::min(max_pace, *max_speed * steps / std::abs(height));
  }
  return true;
}

double RiseLostToSmoothing(const ArmModel& model) {
  return SmoothingTime(model) > 0 ? kLongestSmoothedLine : 0;
}

std::optional<Route> JoinByArch(const Kinematics& arm, const Route& departure, const Route& arrival,
                                const Arch& arch) {
  const VectorXd& q_from = departure.back().q;
  const VectorXd& q_to = arrival.back().q;
  const Eigen::Vector3d p_from = arm.X_WT(q_from).translation();
  const Eigen::Vector3d p_to = arm.X_WT(q_to).translation();
  const double handle = std::min(kHandlePerSpan * (p_to - p_from).norm(), kLongestHandle);

  // The arch is drawn as height against progress from one posture to the other. Progress is made in
  // joint space, which is quick, and swings round the base rather than through it.
  const Vector2d start(0, p_from.z());
  const Vector2d end(1, p_to.z());
  const Vector2d extra(0, arch.extra_height);
  const Vector2d upward(0, handle);
  const Vector2d onward(1.0 / 3, 0);
  const Vector2d start_handle = start + extra + (departure.size() > 1 ? upward : onward);
  const Vector2d end_handle = end + extra + (arrival.size() > 1 ? upward : Vector2d(-onward));

  Route route = departure;
  for (int step = 1; step < kCrossingSteps; ++step) {
    const double u = static_cast<double>(step) / kCrossingSteps;
    const Vector2d point = CubicBezier(start, start_handle, end_handle, end, u);
    const VectorXd q_between = q_from + point.x() * (q_to - q_from);
    Eigen::Isometry3d X_WT = arm.X_WT(q_between);
    const Eigen::Vector3d p_straight = p_from + point.x() * (p_to - p_from);
    X_WT.translation() += arch.straightness * (p_straight - X_WT.translation());
    X_WT.translation().z() = point.y();
    auto q = SolveIkLocally(arm, {.X_WT = X_WT, .free_turn = true}, q_between);
    if (!q) return std::nullopt;
    route.push_back({*std::move(q)});
  }
  return ThenDown(std::move(route), arrival);
}

Route JoinDirectly(const Route& departure, const Route& arrival) {
  const VectorXd& q_from = departure.back().q;
  const VectorXd& q_to = arrival.back().q;
  Route route = departure;
  for (int step = 1; step < kCrossingSteps; ++step) {
    // Waypoints crowd toward both ends, so that blending cuts little off the corners there.
    const double u = static_cast<double>(step) / kCrossingSteps;
    route.push_back({q_from + u * u * (3 - 2 * u) * (q_to - q_from)});
  }
  return ThenDown(std::move(route), arrival);
}

Route JoinByPath(const Route& departure, const std::vector<VectorXd>& path, const Route& arrival) {
  constexpr double kSpacing = 0.05;  // Radians, over all joints.
  std::vector<double> lengths = {0};
  for (std::size_t i = 1; i < path.size(); ++i) {
    lengths.push_back(lengths.back() + (path[i] - path[i - 1]).norm());
  }
  const double steps = std::max<double>(kCrossingSteps, std::ceil(lengths.back() / kSpacing));
  Route route = departure;
  for (int step = 1; step < steps; ++step) {
    const double u = step / steps;
    const double along = u * u * (3 - 2 * u) * lengths.back();
    const auto next = std::upper_bound(lengths.begin(), lengths.end() - 1, along) - lengths.begin();
    const double share = (along - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
    route.push_back({path[next - 1] + share * (path[next] - path[next - 1])});
  }
  return ThenDown(std::move(route), arrival);
}

std::optional<Route> RestOf(const Trajectory& trajectory, const Posture& q) {
  const auto at_knot = [&](int knot) {
    return trajectory.PostureAt(knot * trajectory.knot_interval());
  };
  int nearest = 0;
  for (int knot = 1; knot <= trajectory.intervals(); ++knot) {
    if ((at_knot(knot) - q).norm() <= (at_knot(nearest) - q).norm()) nearest = knot;
  }
  if (nearest == trajectory.intervals()) return std::nullopt;
  Route route = {{q}};
  for (int knot = nearest + 1; knot <= trajectory.intervals(); ++knot) {
    route.push_back({at_knot(knot), 1 / trajectory.knot_interval()});
  }
  return route;
}

}  // namespace tandem::arms
