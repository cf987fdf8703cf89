#pragma once

#include <string>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/setting.h"

// The furniture of a scenario, and the kinds of value that its parts have in common.
namespace tandem::launcher {

/// The tables, cameras, places, feeders, bins and zones of `scenario`.
[[nodiscard]] robot::Cell ReadFurniture(const Section& scenario);

/// `[x, y]`, or `[x, y, z]`. With two, it is on the table there, or at zero if there is none.
[[nodiscard]] Eigen::Vector3d ReadPoint(const Setting& setting,
                                        const std::vector<robot::Table>& tables);
/// `[x, y, z]`.
[[nodiscard]] Eigen::Vector3d ReadPoint(const Setting& setting);
/// Each of these two is along or about the world's x, y and z, by no more than `most` for each.
[[nodiscard]] Eigen::Vector3d ReadShift(const Setting& setting, double most);
[[nodiscard]] Eigen::Matrix3d ReadTurn(const Setting& setting, double most);
[[nodiscard]] robot::Outline ReadOutline(const Setting& setting);
/// The key `yaw` of `section`, as a turn about z.
[[nodiscard]] Eigen::AngleAxisd ReadYaw(const Section& section);

}  // namespace tandem::launcher
