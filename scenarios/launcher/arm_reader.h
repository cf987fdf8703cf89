#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/setting.h"

namespace tandem::launcher {

/// Reads an arm, and checks it against `cell`: that it can park, that it can reach its places
/// without leaving its working space, and that it meets the arms already there only within zones.
/// @param unmarked The tables as the scenario has them. A base does not move with their marks,
/// since those were measured from it.
[[nodiscard]] robot::Arm ReadArm(const std::string& name, const Setting& setting,
                                 const robot::Cell& cell, const std::vector<robot::Table>& unmarked,
                                 const Installation& installation);

}  // namespace tandem::launcher
