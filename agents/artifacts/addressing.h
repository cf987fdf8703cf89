#pragma once

#include <optional>
#include <string>

#include "agents/artifacts/workspaces.h"

// Which artifact an action is for, and whether the agent may do it.
namespace tandem::artifacts {

/// The one that its annotations name; or else the first with that operation that the agent observes
/// in the action's namespace; or else one that has it in the current workspace, and then in the
/// others that the agent has joined. Null if no artifact has it. An `artifact_name` that is not
/// found is passed over, unless a workspace is named too.
/// @param agent Empty for the run itself, which is in every workspace.
/// @param current That of the intention, or 0 for the agent's own.
/// @throws LogicError if the annotations otherwise name something that is not there, or that is in
///     a workspace which the agent has not joined.
[[nodiscard]] Site* FindTarget(Workspaces& all, const std::string& agent, const Term& action,
                               Id current);

/// @throws LogicError unless `id` is that of an artifact in a workspace that the agent has joined.
[[nodiscard]] Site& RequireSite(Workspaces& all, const std::string& agent, const Term& id);

/// Why the artifact's workspace does not let the agent do that operation, if it does not.
[[nodiscard]] std::optional<Failure> Objection(const Site& site, const std::string& agent,
                                               const Term& action);

}  // namespace tandem::artifacts
