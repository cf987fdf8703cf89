#pragma once

#include <variant>

#include "agents/robot/cell/setup.h"
#include "agents/robot/devices/arm_link.h"

namespace tandem::robot {

/// Has the chore's arm show a board to its camera at many places and then park, and fits the
/// camera's lens and pose. What the cell says of the camera need only be right to some centimetres
/// and degrees, and it must give frames uncorrected.
///
/// @param arm At rest, with the board mounted as `BoardOnTool` says. If the camera rides on the
/// arm, the board lies where the cell says instead.
/// @return A calibration whose `error` is measured on views that were not used for the fit; or why
/// a motion was refused or cut short, or the views do not determine the camera.
Task<std::variant<vision::Calibration, Objection>> CalibrateCamera(const Chore& chore,
                                                                   const Agent& agent,
                                                                   CallClient& calls, ArmLink& arm);

}  // namespace tandem::robot
