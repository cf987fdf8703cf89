#pragma once

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// An environment's sketch of its world, as large as there is room for.
void DrawSketchPanel(Desk& desk);

}  // namespace tandem::viewer
