#pragma once

#include <vector>

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/reader/setting.h"

// The kinds of value that a cell's parts have in common. Each gives what a template says as it is
// in the world, for the copy that it is part of.
namespace tandem::launcher {

/// As written, in no frame.
[[nodiscard]] Eigen::VectorXd ReadNumbers(const Setting& setting);
/// `[x, y]`, or `[x, y, z]`. With two, it is on the table there, or at zero if there is none.
[[nodiscard]] Eigen::Vector3d ReadPoint(const Setting& setting,
                                        const std::vector<robot::Table>& tables = {});
/// The first two of its numbers, as an offset or a velocity.
[[nodiscard]] Eigen::Vector2d ReadVector(const Setting& setting);
/// The same, as an extent along x and y.
[[nodiscard]] Eigen::Vector2d ReadExtent(const Setting& setting);
[[nodiscard]] robot::Outline ReadOutline(const Setting& setting);
/// About the world's x, y and z.
[[nodiscard]] Eigen::Matrix3d ReadTurn(const Setting& setting);
/// About z, from the world's x.
[[nodiscard]] double ReadAngle(const Setting& setting);
/// The key `yaw` of a part that has the key `at`.
[[nodiscard]] Eigen::AngleAxisd ReadYaw(const Section& part);

/// `offset`, turned as the copy is that `setting` is part of.
[[nodiscard]] Eigen::Vector2d TurnedLike(const Setting& setting, Eigen::Vector2d offset);

}  // namespace tandem::launcher
