#pragma once

#include "agents/bdi/action.h"

namespace tandem::agentspeak {

/// The actions and functions that every AgentSpeak program has.
[[nodiscard]] const ActionTable& StandardActions();

}  // namespace tandem::agentspeak
