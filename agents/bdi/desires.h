#pragma once

#include <vector>

#include "agents/bdi/reasoner.h"

// What an agent wants. A goal is intended once a plan has been chosen for it, and is desired from
// the moment that it is posted. A `goal` here is a pattern, whose variables are left unbound.
namespace tandem {

struct Desire {
  Term goal;
  std::uint64_t intention;  ///< 0 for a goal that has none yet.
  bool suspended;
};

/// Those that unify with `goal`, innermost first. Suspended goals are desired, but not intended.
[[nodiscard]] std::vector<Desire> FindIntended(Reasoner& reasoner, const Term& goal);
[[nodiscard]] std::vector<Desire> FindDesired(Reasoner& reasoner, const Term& goal);
/// The intentions that have `goal` anywhere in their stacks.
[[nodiscard]] std::vector<Intention*> IntentionsFor(Reasoner& reasoner, const Term& goal);

void DropIntention(Reasoner& reasoner, const Term& goal);
/// Drops the events for `goal` that are yet to be handled.
void DropEvent(Reasoner& reasoner, const Term& goal);
/// Both of those.
void DropDesire(Reasoner& reasoner, const Term& goal);
/// Spares the one whose step is running, if any is.
void DropAllIntentions(Reasoner& reasoner);

/// Ends `goal` wherever it is desired, as if it had come to that outcome.
/// @param only Unless it is 0: the one intention in which to do so.
void SettleGoal(Reasoner& reasoner, const Term& goal, const Outcome& outcome,
                std::uint64_t only = 0);
void SuspendGoal(Reasoner& reasoner, const Term& goal);
void ResumeGoal(Reasoner& reasoner, const Term& goal);

}  // namespace tandem
