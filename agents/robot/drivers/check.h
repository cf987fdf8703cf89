#pragma once

#include <filesystem>
#include <vector>

#include "agents/robot/drivers/patience.h"
#include "arms/franka/finding.h"
#include "arms/franka/settings.h"

namespace tandem::robot {

/// Has `program` check what a Panda needs, moving nothing and setting nothing. The findings are
/// always `kernel`, `priorities`, `arm TCP`, `arm UDP`, `version`, `mode` and `tool`, in that
/// order. The computer, the arm and the tool each get a process of their own, so that one that
/// hangs hides nothing about the others. Blocks until they are done, or out of patience.
/// @throws as the constructor of `DriverProcess` does.
[[nodiscard]] std::vector<arms::franka::Finding> CheckArm(const std::filesystem::path& program,
                                                          const arms::franka::Settings& settings,
                                                          const Patience& patience = {});

}  // namespace tandem::robot
