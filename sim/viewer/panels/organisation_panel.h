#pragma once

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The groups with their players and the open obligations, beside each scheme as a tree of goals.
void DrawOrganisationPanel(const Desk& desk);

}  // namespace tandem::viewer
