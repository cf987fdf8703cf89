#pragma once

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// A line for each kind of fault that a live run could have, with a button for each of its targets.
void DrawFaultMenu(Session& session);

}  // namespace tandem::viewer
