#pragma once

#include <string>
#include <string_view>

#include "agents/bdi/action.h"

namespace tandem::agentspeak {

/// The actions and functions that every AgentSpeak program has.
[[nodiscard]] const ActionTable& StandardActions();

/// What each of those takes and does, as Markdown.
[[nodiscard]] std::string StandardActionsManual();
/// How one of them is written, such as `.member(Item, List)`. Empty for any other name.
[[nodiscard]] std::string_view SignatureOf(std::string_view name);

}  // namespace tandem::agentspeak
