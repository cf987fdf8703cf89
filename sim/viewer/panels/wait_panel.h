#pragma once

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// Why nothing is happening: the root or the cycle, and then every wait with its reasons.
void DrawWaitPanel(Desk& desk);

}  // namespace tandem::viewer
