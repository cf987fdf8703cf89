#pragma once

#include "agents/logic/operator.h"

namespace tandem {

/// `div` and `mod` round toward zero.
/// @throws LogicError for `div` by zero.
[[nodiscard]] double CalculateSlowly(Operator op, double x, double y);

/// The result of an arithmetic operator. `kNegate` ignores `y`.
[[nodiscard]] inline double Calculate(Operator op, double x, double y) {
  if (op == Operator::kAdd) return x + y;
  if (op == Operator::kSubtract) return x - y;
  return op == Operator::kMultiply ? x * y : CalculateSlowly(op, x, y);
}

}  // namespace tandem
