#pragma once

#include <vector>

#include "agents/logic/knowledge_base.h"

namespace tandem::debugger {

/// A belief that must come, or go, before a formula can hold.
struct Need {
  Term literal;
  bool in_the_way = false;
};

/// Why `formula` does not hold, followed through rules and into actions such as `.findall`.
///
/// It runs no action, because that could change the run, and it takes each literal by itself. So it
/// finds nothing where only a comparison or a join fails.
[[nodiscard]] std::vector<Need> NeedsOf(const Term& formula, KnowledgeBase& beliefs);

}  // namespace tandem::debugger
