#pragma once

#include <string_view>

#include "agents/bdi/reasoner.h"

namespace tandem::agentspeak {

/// From now on the mind answers, with its goals and beliefs, the conversations of `protocol` whose
/// content unifies with `pattern`. Says whether there is such a protocol: `request`, `query`,
/// `subscribe` or `contract_net`.
bool ServeProtocol(Reasoner& reasoner, std::string_view protocol, Term pattern);

}  // namespace tandem::agentspeak
