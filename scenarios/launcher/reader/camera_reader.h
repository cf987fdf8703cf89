#pragma once

#include <string>

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// Reads a camera twice over: as agents are to believe it, which its calibration file has the last
/// word on, and as the simulation is to have it, which its flaws have the last word on.
[[nodiscard]] robot::Camera ReadCamera(const std::string& name, const Section& section,
                                       const std::vector<std::string>& arms);

/// For a camera that rides: fixes it to its link of `model`, which gains its housing.
void MountCamera(const Section& section, robot::Camera& camera, arms::ArmModel& model);

}  // namespace tandem::launcher
