#pragma once

#include <cmath>

#include "agents/logic/bindings.h"

namespace tandem {

template <class Value>
[[nodiscard]] bool Satisfies(Operator comparison, const Value& left, const Value& right) {
  switch (comparison) {
    case Operator::kEqual: return left == right;
    case Operator::kNotEqual: return left != right;
    case Operator::kLess: return left < right;
    case Operator::kLessOrEqual: return left <= right;
    case Operator::kGreater: return left > right;
    default: return left >= right;
  }
}

/// Like `Relate`, for operands of any kind.
[[nodiscard]] bool RelateTerms(Bindings& bindings, const Term& relation, Base base);

/// Whether a comparison, `=` or `=..` holds. On failure, some bindings may remain to be undone.
[[nodiscard]] inline bool Relate(Bindings& bindings, const Term& relation, Base base) {
  double left = 0;
  double right = 0;
  // NaN compares as it does in Jason, and not as the processor has it.
  if (!IsComparison(relation.op()) || !bindings.Compute(relation[0], base, left) ||
      !bindings.Compute(relation[1], base, right) || std::isunordered(left, right)) {
    return RelateTerms(bindings, relation, base);
  }
  return Satisfies(relation.op(), left, right);
}

}  // namespace tandem
