#pragma once

#include <functional>

#include "arms/planner.h"

namespace tandem::robot {

/// The approach that has a cup seal on a point that is now at `p_WP`, and moves at a steady `v_W`.
/// @param approach Plans the way down to a point that stands still.
[[nodiscard]] arms::Plan Intercept(
    const Eigen::Vector3d& p_WP, const Eigen::Vector2d& v_W, const arms::Kinematics& arm,
    const std::function<arms::Plan(const Eigen::Vector3d&)>& approach);

}  // namespace tandem::robot
