#pragma once

#include <string>

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/setting.h"

namespace tandem::launcher {

/// Reads a camera twice over: as agents are to believe it, which its calibration file has the last
/// word on, and as the simulation is to have it, which its flaws have the last word on.
[[nodiscard]] robot::Camera ReadCamera(const std::string& name, const Setting& setting);

}  // namespace tandem::launcher
