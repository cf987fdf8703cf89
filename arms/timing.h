#pragma once

#include <vector>

#include <Eigen/Core>

#include "arms/model.h"
#include "arms/trajectory.h"

namespace tandem::arms {

struct Waypoint {
  Eigen::VectorXd q;
  /// The most waypoints a second, on the way here from the one before. The default holds nothing
  /// back, but keeps the pace finite where waypoints coincide.
  double max_pace = 1000;
};

/// Nearly the quickest motion from rest at the first waypoint to rest at the last, within the
/// limits on speed, acceleration and jerk. It blends through the others, passing each at an eighth
/// of their second difference, and is quickest where their spacing changes gradually. A `speed`
/// below 1 slows it in proportion. Waypoints must be finite, with one angle a joint.
/// @throws std::invalid_argument if there are fewer than two.
[[nodiscard]] Trajectory TimePath(const std::vector<Waypoint>& waypoints, const ArmModel& model,
                                  double speed = 1);

/// The time over which `TimePath` spreads a change of acceleration to keep within the jerk limits.
/// A cap on pace takes hold up to half of this late.
[[nodiscard]] double SmoothingTime(const ArmModel& model);

}  // namespace tandem::arms
