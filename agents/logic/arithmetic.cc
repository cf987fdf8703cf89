#include "agents/logic/arithmetic.h"

#include <cmath>

namespace tandem {
namespace {

double WholeQuotient(double a, double b) {
  if (std::trunc(b) == 0) throw LogicError("'div' by zero");
  return std::trunc(std::trunc(a) / std::trunc(b));
}

}  // namespace

Term Calculate(Operator op, const Term& a, const Term& b) {
  if (!a.is_number() || !b.is_number()) {
    const bool joins = op == Operator::kAdd && a.is_string() && b.is_string();
    return joins ? Term::String(std::string(a.string()).append(b.string())) : Term();
  }
  const double x = a.number();
  const double y = b.number();
  switch (op) {
    case Operator::kAdd: return Term::Number(x + y);
    case Operator::kSubtract: return Term::Number(x - y);
    case Operator::kMultiply: return Term::Number(x * y);
    case Operator::kDivide: return Term::Number(x / y);
    case Operator::kQuotient: return Term::Number(WholeQuotient(x, y));
    case Operator::kRemainder: return Term::Number(std::fmod(x, y));
    case Operator::kPower: return Term::Number(std::pow(x, y));
    default: return {};
  }
}

}  // namespace tandem
