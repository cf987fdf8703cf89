#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/bdi/plan.h"
#include "agents/robot/cell/setup.h"

namespace tandem::launcher {

/// Reads an agent's plans and all that they include into `agent.sources`, and gives their warnings.
/// A scenario says which actions there are, so here an action that is unknown or misused is an
/// error.
/// @throws InputError for a mistake, and std::system_error if the main file cannot be read.
std::vector<std::string> ReadPlanFiles(robot::AgentSetup& agent);

/// The same for an agent of a lone program or a project, which like Jason runs all that it can
/// read.
void ReadProgramFiles(robot::AgentSetup& agent,
                      const std::vector<std::filesystem::path>& source_path);

/// From the sources that have been read.
[[nodiscard]] Program ProgramOf(const robot::AgentSetup& agent);

}  // namespace tandem::launcher
