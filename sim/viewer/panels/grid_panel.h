#pragma once

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// A grid world from above, with its legend. Clicking an agent chooses it.
void DrawGridPanel(Desk& desk);

}  // namespace tandem::viewer
