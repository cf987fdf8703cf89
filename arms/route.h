#pragma once

#include <optional>
#include <vector>

#include "arms/kinematics.h"
#include "arms/timing.h"

// The shapes that the planner's motions are made of. Neither timed nor checked for collisions.
namespace tandem::arms {

using Route = std::vector<Waypoint>;

/// Adds waypoints that raise the tip by `height` from the end of `route`, on a straight line and
/// without turning the tool, no faster than `max_speed` in m/s. Returns false if the arm cannot
/// follow the line all the way.
[[nodiscard]] bool Rise(const Kinematics& arm, double height, Route& route,
                        std::optional<double> max_speed = {});

/// How much of the top of a rise may be bent into what follows, on an arm with a low jerk limit.
[[nodiscard]] double RiseLostToSmoothing(const ArmModel& model);

struct Arch {
  double extra_height = 0;  ///< To get over something.
  /// Seen from above, 0 swings round the base and 1 keeps to the straight line between the ends.
  double straightness = 0;
};

/// Goes up `departure`, over an arch, and down `arrival`. Each of the two is a rise from one end of
/// the motion, or that end alone. The arch continues a rise without a corner, and the tip never
/// sags below the lower of its feet. Nothing if the arm cannot reach all of it.
[[nodiscard]] std::optional<Route> JoinByArch(const Kinematics& arm, const Route& departure,
                                              const Route& arrival, const Arch& arch);

/// Goes up `departure`, straight through joint space, and down `arrival`.
[[nodiscard]] Route JoinDirectly(const Route& departure, const Route& arrival);

/// The same by way of `path`, which leads from the top of the one to the top of the other.
[[nodiscard]] Route JoinByPath(const Route& departure, const std::vector<Eigen::VectorXd>& path,
                               const Route& arrival);

/// What is left of `trajectory` for an arm that has stopped at `q` on its path, at no more than its
/// own pace. Nothing if that is its end.
[[nodiscard]] std::optional<Route> RestOf(const Trajectory& trajectory, const Posture& q);

}  // namespace tandem::arms
