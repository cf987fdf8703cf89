#pragma once

#include <optional>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "arms/kinematics.h"

namespace tandem::arms {

/// Where the tool should be.
struct ToolGoal {
  Eigen::Isometry3d X_WT = Eigen::Isometry3d::Identity();
  bool free_turn = false;  ///< Whether any turn about the tool's own axis will do, as for a cup.
};

/// The tip at `p_WT` with the tool pointing straight down, at any turn.
[[nodiscard]] ToolGoal PointingDownAt(const Eigen::Vector3d& p_WT);

/// A posture within the joints' limits that meets `goal` to a micrometre and a microradian, or
/// nothing if none is found. It is the one that `q_seed` leads to; failing that, the nearest to
/// `q_seed` of those that a fixed series of other starts leads to. Collisions are not considered.
[[nodiscard]] std::optional<Eigen::VectorXd> SolveIk(const Kinematics& arm, const ToolGoal& goal,
                                                     const Posture& q_seed);

/// As `SolveIk`, but without other starts: for following a path, where a leap is no answer.
[[nodiscard]] std::optional<Eigen::VectorXd> SolveIkLocally(const Kinematics& arm,
                                                            const ToolGoal& goal,
                                                            const Posture& q_seed);

}  // namespace tandem::arms
