#pragma once

#include <vector>

#include "agents/bdi/reasoner.h"

// What an agent wants. A goal is intended once a plan has been chosen for it, and is desired from
// the moment that it is posted. A `goal` here is a pattern, whose variables are left unbound.
namespace tandem {

[[nodiscard]] std::vector<Term> IntendedGoals(Reasoner& reasoner);
[[nodiscard]] std::vector<Term> DesiredGoals(Reasoner& reasoner);

/// Drops every intention that has `goal` anywhere in its stack.
void DropIntention(Reasoner& reasoner, const Term& goal);
/// The same, and also the events for `goal` that are yet to be handled.
void DropDesire(Reasoner& reasoner, const Term& goal);
/// Spares the one whose step is running, if any is.
void DropAllIntentions(Reasoner& reasoner);

}  // namespace tandem
