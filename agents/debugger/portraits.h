#pragma once

#include <span>
#include <string>
#include <vector>

#include "agents/bdi/bdi_behaviour.h"
#include "agents/observation/observation.pb.h"

// The parts of a mind, as observers are shown them. Nothing here changes what it looks at.

namespace tandem::debugger {

/// Cut short if it is huge, and without `source(self)`.
[[nodiscard]] std::string Show(const Term& term);
[[nodiscard]] std::string Show(const Trigger& trigger);
/// The event that `frame` answers, without its annotations.
[[nodiscard]] std::string ShowGoal(Intention& intention, const Frame& frame);
/// The step that `frame` last began, with its variables' values.
[[nodiscard]] std::string ShowStep(Intention& intention, const Frame& frame);

/// The names in the belief's `source` annotations.
[[nodiscard]] std::vector<std::string> SourcesOf(const Term& belief);

[[nodiscard]] observed::Site Portray(const SourcePosition& position);
[[nodiscard]] observed::Event Portray(const Trigger& event, std::span<const Attempt> attempts);
[[nodiscard]] observed::Wait Portray(const WaitReason& reason, Agent& agent);
[[nodiscard]] observed::Intention Portray(Intention& intention, Reasoner& reasoner);
/// @param intention The one that failed, if it still has its frames.
[[nodiscard]] observed::Failure Portray(const Setback& setback, Intention* intention,
                                        Reasoner& reasoner);

}  // namespace tandem::debugger
