#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/agentspeak/syntax.h"
#include "agents/organisation/charter.h"

// Finding, without running it, what would keep an organisation from its goals.
namespace tandem::organisation {

/// The program of each agent, by the agent's name.
using Programs = std::map<std::string, const agentspeak::Syntax*>;

/// @throws InputError if an agent has no plan to take the place that the charter gives it.
void RequireEntryPlans(const Charter& charter, const Programs& programs);

/// Missions that no role may take, groups that cannot be formed, goals that no player has a plan
/// for, and artifacts of no known class. Each is a warning, in the words of a compiler.
[[nodiscard]] std::vector<std::string> Audit(const Charter& charter, const Programs& programs,
                                             const ArtifactClasses& classes);

}  // namespace tandem::organisation
