#pragma once

#include "agents/bdi/bdi_behaviour.h"

namespace soccer {

/// Has an agent learn which plan to take wherever several that are labelled `[learned]` apply. It
/// keeps each label's mean reward in each `situation(S)`, which the agent's rules define.
///
/// An episode ends with `reward(Episode, R)`. Its policy is the last `phase(P)`: `explore`,
/// `learned`, or `written` for the first plan that applies.
void AddLearning(tandem::BdiBehaviour& mind);

}  // namespace soccer
