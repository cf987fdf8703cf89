#pragma once

#include "agents/bdi/reasoner.h"

namespace tandem::agentspeak {

/// Whether it is a clause for `select__option(Event, IntentionId, Plan, Bindings)`.
[[nodiscard]] bool IsOptionRule(const Clause& clause);

/// Has the agent take, of the plans that apply to an event, the first for which that rule holds.
void ChooseByOptionRule(Reasoner& reasoner);

}  // namespace tandem::agentspeak
