#pragma once

namespace tandem {

class Reasoner;

/// From now on, the agent passes over a plan that begins with a subgoal for which no plan applies,
/// or only plans of that same kind. Steps before the subgoal may print, and do nothing else, since
/// anything else might change what applies. Any `choices().plan` that it has then picks among the
/// rest, and with none left a goal fails with `no_option`.
///
/// The subgoal's contexts are proved in advance, so one that draws a random number does so twice.
void LookAhead(Reasoner& reasoner);

}  // namespace tandem
