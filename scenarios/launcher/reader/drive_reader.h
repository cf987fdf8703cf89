#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/setup.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// Adds the drive of `arm`, which is in the cell of `world`, unless it is simply simulated. A real
/// arm that is given no speed is slowed down. Its pieces are real if the cameras over them are.
/// @throws InputError also for an arm that would take pieces between the real and the simulated.
void ReadDrive(const Setting& setting, const std::vector<std::string>& libraries,
               const Installation& installation, robot::Arm& arm, robot::WorldSetup& world);

}  // namespace tandem::launcher
