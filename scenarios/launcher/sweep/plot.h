#pragma once

#include <string>

#include "scenarios/launcher/sweep/folder.h"

namespace tandem::launcher::sweep {

/// An SVG picture with a line for each point: its success rate, and its runs' throughputs.
[[nodiscard]] std::string PlotOf(const Stored& sweep);

}  // namespace tandem::launcher::sweep
