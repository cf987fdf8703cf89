#pragma once

#include <string>
#include <vector>

#include "scenarios/launcher/installation.h"

namespace tandem::launcher {

/// `tandem view`. A recording or a running cell is handed to the viewer. A scenario is drawn
/// unstarted, with its mistakes, and again whenever a file in its folder changes.
int View(std::vector<std::string> arguments, const Installation& installation);

}  // namespace tandem::launcher
