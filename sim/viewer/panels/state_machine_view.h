#pragma once

#include "sim/viewer/model/state_diagram.h"

namespace tandem::viewer {

/// As wide as the panel. The current state is filled, in bold, and has a dot.
void DrawStateMachine(const StateDiagram& diagram);

}  // namespace tandem::viewer
