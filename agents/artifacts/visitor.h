#pragma once

#include "agents/bdi/bdi_behaviour.h"

namespace tandem::artifacts {

/// Puts an agent in the run's root workspace. From then on, a step that names no action of its own
/// is an operation, and what it focuses on reaches it as beliefs and events. The keeper may be in
/// any process.
void EnterWorkspaces(BdiBehaviour& mind);

}  // namespace tandem::artifacts
