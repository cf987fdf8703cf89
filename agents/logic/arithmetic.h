#pragma once

#include "agents/logic/term.h"

namespace tandem {

/// The result of an arithmetic operator, or no term if the operands do not suit it.
/// `div` and `mod` round toward zero, and `+` also joins two strings.
[[nodiscard]] Term Calculate(Operator op, const Term& a, const Term& b);

}  // namespace tandem
