#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/problems.h"

namespace tandem::launcher {

/// All of a scenario's cell but its arms and people.
[[nodiscard]] robot::Cell ReadFurniture(const Section& scenario, const Installation& installation,
                                        Problems& problems);

}  // namespace tandem::launcher
