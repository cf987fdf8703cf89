#pragma once

#include <string>

#include "scenarios/launcher/sweep/folder.h"
#include "scenarios/launcher/sweep/summary.h"

// A sweep's rows, and the two files that list them.
namespace tandem::launcher::sweep {

/// @param report That of the run. If it wrote none: an object with `ending` alone.
[[nodiscard]] Json RowOf(const Design& design, const Trial& trial, const Json& report);

/// One for each point, and last one for the whole sweep.
[[nodiscard]] std::vector<Summary> Summarise(const Design& design, const Rows& rows);

[[nodiscard]] std::string CsvOf(const Rows& rows);
[[nodiscard]] std::string JsonOf(const Stored& sweep);

}  // namespace tandem::launcher::sweep
