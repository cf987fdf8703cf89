#pragma once

#include <string>

namespace tandem {

/// The service that has a run's artifacts, as agents and viewers address it. No agent can have this
/// name.
inline const std::string kKeeper = "the workspaces";

}  // namespace tandem
