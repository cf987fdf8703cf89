#include "agents/logic/arithmetic.h"

#include <cmath>
#include <cstdint>

#include "agents/logic/term.h"

namespace tandem {
namespace {

double WholeQuotient(double a, double b) {
  if (std::trunc(b) == 0) throw LogicError("'div' by zero");
  return std::trunc(std::trunc(a) / std::trunc(b));
}

// `fmod` takes a step for each bit of the quotient.
double Remainder(double a, double b) {
  const auto is_whole = [](double x) {
    return std::abs(x) < 0x1p53 && static_cast<double>(static_cast<std::int64_t>(x)) == x;
  };
  if (!is_whole(a) || !is_whole(b) || b == 0) return std::fmod(a, b);
  return static_cast<double>(static_cast<std::int64_t>(a) % static_cast<std::int64_t>(b));
}

}  // namespace

double CalculateSlowly(Operator op, double x, double y) {
  switch (op) {
    case Operator::kDivide: return x / y;
    case Operator::kQuotient: return WholeQuotient(x, y);
    case Operator::kRemainder: return Remainder(x, y);
    case Operator::kPower: return std::pow(x, y);
    default: return -x;
  }
}

}  // namespace tandem
