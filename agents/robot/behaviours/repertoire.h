#pragma once

#include <span>

#include "agents/project/extensions.h"
#include "agents/robot/behaviours/errand.h"
#include "agents/robot/cell/setup.h"

// What a scenario's agent can do. The launcher checks plans against it, and the agent runs them.
namespace tandem::robot {

/// What those libraries add. Each set of them is loaded once, and for good.
/// @throws std::runtime_error if one cannot be.
[[nodiscard]] const Extensions& ExtensionsFrom(const std::vector<std::string>& libraries);

/// Those of its arm, or of its being a person.
[[nodiscard]] std::span<const ErrandAction> ErrandsOf(const AgentSetup& agent);

/// The actions of a companion that the agent's plans name. Each begins with `py.`.
[[nodiscard]] std::vector<std::string> CompanionActionsOf(const AgentSetup& agent);

/// All its actions, to check its plans against. Its errands cannot be run from this.
[[nodiscard]] ActionTable SignaturesOf(const AgentSetup& agent);

}  // namespace tandem::robot
