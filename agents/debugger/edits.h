#pragma once

#include "agents/observation/control.pb.h"
#include "agents/observation/publisher.h"
#include "agents/runtime/agent.h"

namespace tandem::debugger {

/// Reloads the agent's plans, or does as the user has typed: `+belief`, `-belief`, `!goal` or
/// `?query`. What comes of it is published as an answer, and an edit with a mistake changes
/// nothing. `publisher` must outlive the agent.
void ApplyEdit(const observed::Edit& edit, Agent& agent, Publisher& publisher);

}  // namespace tandem::debugger
