#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/reader/problems.h"
#include "scenarios/launcher/reader/robot_reader.h"

namespace tandem::launcher {

/// Reads an arm of `scenario`, mounts the cameras of `cell` that ride on it, and checks it against
/// the rest.
/// @param unmarked The tables as the scenario has them. A base does not move with their marks,
/// since those were measured from it.
[[nodiscard]] robot::Arm ReadArm(const std::string& name, const Section& section,
                                 const Section& scenario, const std::vector<robot::Table>& unmarked,
                                 RobotReader& robots, robot::Cell& cell, Problems& problems);

}  // namespace tandem::launcher
