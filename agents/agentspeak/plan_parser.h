#pragma once

#include "agents/agentspeak/term_parser.h"

// Plans and their bodies, in a file or inside a term.
namespace tandem::agentspeak {

/// Reads a plan up to its '.', and then any subplans. Its variables follow those in scope.
[[nodiscard]] PlanSyntax ParsePlanSyntax(TermParser& terms);

/// Reads what is between braces: an event, a body, a rule or a plan.
[[nodiscard]] Term ParseCodeTerm(TermParser& terms);

}  // namespace tandem::agentspeak
