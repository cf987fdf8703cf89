#pragma once

#include <string>
#include <vector>

#include "scenarios/launcher/reader/setting.h"
#include "scenarios/launcher/scenario.h"

namespace tandem::launcher {

[[nodiscard]] bool HasWorkspaces(const Section& section);

/// Reads `workspaces` and `organisations`, once the agents have been read.
void ReadCharter(const Section& section, const std::vector<std::string>& libraries,
                 Scenario& scenario);

}  // namespace tandem::launcher
