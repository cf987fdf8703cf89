#pragma once

#include <string>
#include <string_view>

namespace tandem::agentspeak {

/// What each standard action and function takes and does, as Markdown.
[[nodiscard]] std::string StandardActionsManual();
/// How one of them is written, such as `.member(Item, List)`. Empty for any other name.
[[nodiscard]] std::string_view SignatureOf(std::string_view name);

}  // namespace tandem::agentspeak
