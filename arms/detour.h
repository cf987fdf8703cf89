#pragma once

#include <optional>
#include <vector>

#include "arms/collision.h"
#include "arms/maze.h"

namespace tandem::arms {

/// A way from one posture to the other that keeps `margin` from every obstacle, with the tool and
/// its load pointing down. Empty if none is found, or if either end is not clear by that much.
/// @param attempt Another number gives another way.
[[nodiscard]] std::vector<Eigen::VectorXd> FindDetour(
    const Kinematics& arm, const Eigen::VectorXd& q_from, const Eigen::VectorXd& q_to,
    std::vector<Obstacle> obstacles, const std::optional<Load>& load, double margin,
    const Detours& detours, int attempt);

}  // namespace tandem::arms
