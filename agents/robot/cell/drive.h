#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/own_driver.h"
#include "arms/franka/settings.h"

namespace tandem::robot {

/// How an arm is reached, if it is not simply simulated. Agents are never told.
struct Drive {
  std::string arm;
  arms::franka::Settings franka;
  /// Whether the run starts an emulator for it. Any other is taken to be a real arm.
  bool emulated = false;
  /// Of a real arm: whether its pieces and its tool are the simulation's.
  bool virtual_pieces = false;
  std::vector<std::string> faults;  ///< For its emulator to inject, each as `KIND@SECONDS+LASTS`.
  std::optional<OwnDriver> own;     ///< In place of the Franka driver.
};

}  // namespace tandem::robot
