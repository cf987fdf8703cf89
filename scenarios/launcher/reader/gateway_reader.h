#pragma once

#include "scenarios/launcher/scenario.h"

namespace tandem::launcher {

/// Adds a scenario's gateways, and gives the names that their peers have in the run.
/// @param agents The names of the scenario's own.
std::vector<std::string> ReadGateways(const Section& section,
                                      const std::vector<std::string>& agents, Scenario& scenario);

}  // namespace tandem::launcher
