#pragma once

#include "agents/bdi/plan.h"
#include "agents/robot/cell/setup.h"

namespace tandem::launcher {

/// Reads the agent's main file, and those that it includes, into its `sources`.
/// @throws InputError if they have a mistake, or std::system_error if the main file is unreadable.
void ReadPlanFiles(robot::AgentSetup& agent);

/// The agent's `sources`, as a program to look at. The arm's actions in it cannot be run.
[[nodiscard]] Program ProgramOf(const robot::AgentSetup& agent);

}  // namespace tandem::launcher
