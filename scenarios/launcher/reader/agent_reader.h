#pragma once

#include "scenarios/launcher/scenario.h"

namespace tandem::launcher {

/// Adds the agents of a scenario whose cell has been read, with its people and every Python
/// program.
void ReadAgents(const Section& section, const std::vector<std::string>& libraries,
                const Installation& installation, Scenario& scenario, Problems& problems);

}  // namespace tandem::launcher
