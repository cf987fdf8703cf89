#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/setting.h"

namespace tandem::launcher {

/// Reads an arm, and checks it against `cell`: that it can park, that it can reach its places
/// without leaving its working space, and that it meets the arms already there only within zones.
[[nodiscard]] robot::Arm ReadArm(const std::string& name, const Setting& setting,
                                 const robot::Cell& cell, const Installation& installation);

}  // namespace tandem::launcher
