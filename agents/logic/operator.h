#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tandem {

/// What a functor means to the solver, beyond naming beliefs.
enum class Operator : std::uint8_t {
  kNone,
  kBuiltin,  ///< Any name with a dot, such as `.member` or `math.sqrt`.
  kTrue,
  kFalse,
  kNot,
  kAnd,
  kOr,
  kUnify,
  kDecompose,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kQuotient,
  kRemainder,
  kPower,
  kNegate,
  kOpenLiteral,  ///< See `open_literal.h`.
  // See `code_terms.h` for the rest.
  kStep,
  kNoSteps,
  kSequence,
  kPlan,
  kRule,
};

struct OperatorSpelling {
  std::string_view text;
  Operator op;
  unsigned arity;
};

inline constexpr auto kOperators = std::to_array<OperatorSpelling>({
    {"true", Operator::kTrue, 0},
    {"false", Operator::kFalse, 0},
    {"not", Operator::kNot, 1},
    {"&", Operator::kAnd, 2},
    {"|", Operator::kOr, 2},
    {"=", Operator::kUnify, 2},
    {"=..", Operator::kDecompose, 2},
    {"==", Operator::kEqual, 2},
    {"\\==", Operator::kNotEqual, 2},
    {"<", Operator::kLess, 2},
    {"<=", Operator::kLessOrEqual, 2},
    {">", Operator::kGreater, 2},
    {">=", Operator::kGreaterOrEqual, 2},
    {"+", Operator::kAdd, 2},
    {"-", Operator::kSubtract, 2},
    {"*", Operator::kMultiply, 2},
    {"/", Operator::kDivide, 2},
    {"div", Operator::kQuotient, 2},
    {"mod", Operator::kRemainder, 2},
    {"**", Operator::kPower, 2},
    {"(-)", Operator::kNegate, 1},
    {"(::)", Operator::kOpenLiteral, 4},
    {"{ }", Operator::kNoSteps, 0},
    {"{;}", Operator::kSequence, 2},
    {"{<-}", Operator::kPlan, 4},
    {"{:-}", Operator::kRule, 2},
});

constexpr bool IsInfix(Operator op) { return Operator::kAnd <= op && op <= Operator::kPower; }
constexpr bool IsRelation(Operator op) {
  return Operator::kUnify <= op && op <= Operator::kGreaterOrEqual;
}
constexpr bool IsComparison(Operator op) {
  return Operator::kEqual <= op && op <= Operator::kGreaterOrEqual;
}
constexpr bool IsArithmetic(Operator op) { return Operator::kAdd <= op && op <= Operator::kNegate; }
constexpr bool IsCode(Operator op) { return op >= Operator::kStep; }

/// What may stand before a step or an event. The functor of `{ !go }` is `{!}`, and so on.
inline constexpr auto kStepPrefixes =
    std::to_array<std::string_view>({"", "!", "!!", "?", "+", "+>", "++", "-", "--", "-+", "+!",
                                     "+?", "-!", "-?", "^!", "^?", "^"});

}  // namespace tandem
