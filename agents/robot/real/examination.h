#pragma once

#include <functional>
#include <string>

#include "agents/robot/cell/setup.h"
#include "arms/franka/finding.h"

namespace tandem::robot {

using Finding = arms::franka::Finding;

/// Checks each real device of a cell, moving nothing, and tells each finding with the device's
/// name.
void Examine(const WorldSetup& setup,
             const std::function<void(const std::string& device, const Finding&)>& tell);

}  // namespace tandem::robot
