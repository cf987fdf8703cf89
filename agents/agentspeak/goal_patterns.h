#pragma once

#include <functional>
#include <string>
#include <vector>

#include "agents/agentspeak/syntax.h"

namespace tandem::agentspeak {

/// Reads AgentSpeak text that a directive has written.
using PatternReader = std::function<Syntax(const std::string& text)>;

/// The names of the goal patterns, such as `dg`.
[[nodiscard]] std::vector<std::string> GoalPatternNames();

/// Rewrites `inside`, which stood between `{ begin directive }` and `{ end }`, so that the goal
/// follows the pattern. They are those of Hübner, Bordini and Wooldridge, "Programming declarative
/// goals using plan patterns" (2006).
/// @throws ArgumentError if the directive has the wrong arguments.
void ApplyGoalPattern(const Term& directive, Syntax& inside, const PatternReader& read);

}  // namespace tandem::agentspeak
