#pragma once

#include "agents/environment/grid.h"
#include "agents/environment/sketch.h"
#include "agents/observation/publisher.h"

namespace tandem::debugger {

/// Sets the states that show `grid`. Squares that have not changed are not published again.
void PublishGrid(const Grid& grid, Publisher& publisher);
/// Likewise.
void PublishSketch(const Sketch& sketch, Publisher& publisher);

}  // namespace tandem::debugger
