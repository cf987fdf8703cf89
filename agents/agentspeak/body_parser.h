#pragma once

#include <vector>

#include "agents/agentspeak/body.h"
#include "agents/agentspeak/term_parser.h"

namespace tandem::agentspeak {

/// Reads the steps of a plan, up to the '.' that ends it.
[[nodiscard]] std::vector<BodyStep> ParseBody(Lexer& lexer, TermParser& terms);

}  // namespace tandem::agentspeak
