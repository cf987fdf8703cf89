#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/reader/problems.h"

namespace tandem::launcher {

/// Adds the feeders, places, bins and trays of `scenario` to `cell`, which has all that they stand
/// on and are seen by.
void ReadPlaces(const Section& scenario, robot::Cell& cell, Problems& problems);

/// The places that a list names, where a tray stands for its slots. Each comes with its item.
[[nodiscard]] Setting::Entries ReadPlaceNames(const Section& section, const std::string& key,
                                              const robot::Cell& cell);

}  // namespace tandem::launcher
