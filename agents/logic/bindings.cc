// Turning patterns into values.

#include "agents/logic/bindings.h"

#include <algorithm>
#include <limits>

#include "agents/logic/annotations.h"
#include "agents/logic/arithmetic.h"
#include "agents/logic/listeners.h"
#include "agents/logic/open_literal.h"
#include "agents/logic/variables.h"

namespace tandem {

void Bindings::Grow() {
  room_ = std::max(height_.slots, room_ + room_ / 2);
  slots_.resize(room_);
}

void Bindings::UnbindVariables(std::uint32_t bound) {
  for (; height_.bound > bound; --height_.bound, bound_.pop_back()) bound_.back().binding().Clear();
}

void Bindings::Remember(const Term& value) {
  ForEachVariable(value, [this](const Term& variable) {
    if (variable.binding()) return;
    bound_.push_back(variable);
    ++height_.bound;
  });
}

Term Bindings::Show(const Term& pattern, Base base) {
  const Mark before = mark();
  Term shown;
  try {
    shown = Rename(BuildWithoutCalls(pattern, base, 0));
  } catch (const LogicError&) {
    shown = Term::Atom("...");
  }
  Undo(before);
  return shown;
}

[[gnu::noinline]] bool Bindings::ComputeOperator(const Term& pattern, Base base,
                                                 double& number) const {
  double left = 0;
  double right = 0;
  if (!IsArithmetic(pattern.op()) || !Compute(pattern[0], base, left)) return false;
  if (pattern.op() != Operator::kNegate && !Compute(pattern[1], base, right)) return false;
  number = Calculate(pattern.op(), left, right);
  return true;
}

[[gnu::noinline]] Term Bindings::Build(const Term& pattern, Base base, std::uint32_t depth) {
  if (pattern.is_slot()) return BuildSlot(pattern, base, depth);
  const Term& term = Follow(pattern);
  if (term.is_ground() || term.is_variable()) return term;
  if (term.is_expression()) {
    if (double number = 0; ComputeOperator(term, base, number)) return Term::Number(number);
    return BuildExpression(term, base, Below(depth));
  }
  if (term.is_cons()) return BuildList(term, base, Below(depth));
  // The functions in a plan or a rule are for when it runs.
  if (term.op() >= Operator::kPlan && evaluator_ != nullptr) {
    return BuildWithoutCalls(term, base, depth);
  }
  return BuildStructure(term, base, Below(depth));
}

inline Term Bindings::BuildSlot(const Term& pattern, Base base, std::uint32_t depth) {
  const std::uint32_t index = base + pattern.slot();
  if (!slots_[index]) Fill(index, Term::Variable(pattern.functor()));
  const Term& held = Follow(slots_[index]);
  if (held.is_ground() || held.is_variable()) [[likely]]
    return held;
  // A copy, because evaluating an expression inside it may move the slots.
  return Build(Term(held), 0, depth);
}

Term Bindings::BuildList(const Term& pattern, Base base, std::uint32_t depth) {
  std::vector<Term> items;
  const Term* rest = &pattern;
  for (; rest->is_cons() && !rest->is_ground(); rest = &Follow(rest->tail())) {
    items.push_back(Part(rest->head(), base, depth));
  }
  return Term::List(items, Part(*rest, base, depth));
}

[[gnu::flatten]] Term Bindings::BuildStructure(const Term& pattern, Base base,
                                               std::uint32_t depth) {
  const Term& annotations = pattern.annotations();
  return pattern.Rebuilt(
      [&](const Term& arg) {
        double number = 0;
        if (arg.is_expression() && ComputeOperator(arg, base, number)) return Term::Number(number);
        return arg.is_slot() ? BuildSlot(arg, base, depth) : Part(arg, base, depth);
      },
      annotations.is_ground() ? annotations : Sorted(Build(annotations, base, depth - 1)));
}

Term Bindings::BuildWithoutCalls(const Term& pattern, Base base, std::uint32_t depth) {
  const Cleanup restore([this, own = std::exchange(evaluator_, nullptr)] { evaluator_ = own; });
  return Build(pattern, base, depth);
}

Term Bindings::BuildExpression(const Term& pattern, Base base, std::uint32_t depth) {
  if (IsArithmetic(pattern.op())) return BuildArithmetic(pattern, base, depth);
  if (pattern.is_open_literal()) {
    return OpenLiteral::Of(BuildStructure(pattern, base, depth)).Whole();
  }
  Term result = evaluator_ != nullptr ? evaluator_->Evaluate(pattern, base) : Term();
  return result ? result : BuildStructure(pattern, base, depth);
}

Term Bindings::BuildArithmetic(const Term& pattern, Base base, std::uint32_t depth) {
  Term built = BuildStructure(pattern, base, depth);
  if (double number = 0; ComputeOperator(built, 0, number)) return Term::Number(number);
  if (!std::ranges::all_of(built.args(), &Term::is_ground)) return built;
  if (built.op() == Operator::kAdd && built[0].is_string() && built[1].is_string()) {
    return Term::String(std::string(built[0].string()).append(built[1].string()));
  }
  if (evaluator_ == nullptr) return built;
  evaluator_->Warn(Abbreviate(built, 200) + " is not a number");
  return Term::Number(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace tandem
