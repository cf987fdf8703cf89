#include "agents/logic/bindings.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/logic/arithmetic.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

using Kind = Term::Kind;

// Bindings can chain terms deeper than any one of them nests, so each walk counts for itself.
std::uint32_t Below(std::uint32_t depth) {
  Term::CheckDepth(depth);
  return depth + 1;
}

bool HasFunctor(const Term& term) { return term.is_literal() || term.kind() == Kind::kExpression; }

}  // namespace

Bindings::Context Bindings::Context::Deeper() const { return {base, side, Below(depth)}; }

Bindings::Context Bindings::Context::Flipped() const {
  return {0, side == Side::kLeft ? Side::kRight : Side::kLeft, depth};
}

const Term& Bindings::Follow(const Term& term) {
  const Term* end = &term;
  while (end->is_variable() && end->binding()) end = &end->binding();
  return *end;
}

void Bindings::Fill(const Term& slot, Base base, Term value) {
  slots_[base + slot.slot()] = std::move(value);
  trail_.push_back(Term::Slot(base + slot.slot(), slot.functor()));
}

bool Bindings::Occurs(const Term& variable, const Term& value, std::uint32_t depth) {
  const Term* rest = &Follow(value);
  for (; rest->is_cons() && !rest->is_ground(); rest = &Follow(rest->tail())) {
    if (Occurs(variable, rest->head(), Below(depth))) return true;
  }
  if (rest->is_ground()) return false;
  const auto inside = [&](const Term& part) { return Occurs(variable, part, Below(depth)); };
  return rest->SharesNodeWith(variable) || std::ranges::any_of(rest->args(), inside) ||
         inside(rest->annotations());
}

bool Bindings::Bind(const Term& variable, Term value) {
  if (value.SharesNodeWith(variable)) return true;
  if (Occurs(variable, value, 0)) return false;
  trail_.push_back(variable);
  trail_.back().binding() = std::move(value);
  return true;
}

void Bindings::Undo(Mark mark) {
  slots_.resize(mark.slots);
  for (; trail_.size() > mark.trail; trail_.pop_back()) {
    const Term& bound = trail_.back();
    if (bound.is_variable()) {
      bound.binding() = {};
    } else if (bound.slot() < mark.slots) {
      slots_[bound.slot()] = {};
    }
  }
}

void Bindings::Remember(const Term& value) {
  ForEachVariable(value, [this](const Term& variable) { trail_.push_back(variable); });
}

Term Bindings::Show(const Term& pattern, Base base) {
  const Mark before = mark();
  Evaluator* const evaluator = std::exchange(evaluator_, nullptr);
  Term shown;
  try {
    shown = Rename(Instantiate(pattern, base));
  } catch (const LogicError&) {
    shown = Term::Atom("...");
  }
  evaluator_ = evaluator;
  Undo(before);
  return shown;
}

Term Bindings::Peek(const Term& pattern, Base base) {
  Term term = Follow(pattern.kind() == Kind::kSlot ? slots_[base + pattern.slot()] : pattern);
  return term.kind() == Kind::kExpression ? BuildExpression(term, base, 0) : term;
}

Term Bindings::Build(const Term& pattern, Base base, std::uint32_t depth) {
  if (pattern.kind() == Kind::kSlot) {
    if (!slots_[base + pattern.slot()]) Fill(pattern, base, Term::Variable(pattern.functor()));
    Term value = slots_[base + pattern.slot()];
    return value.is_ground() ? value : Build(value, 0, depth);
  }
  const Term& term = Follow(pattern);
  if (term.is_ground() || term.is_variable()) return term;
  if (term.is_cons()) return BuildList(term, base, Below(depth));
  if (term.is_literal()) return BuildStructure(term, base, Below(depth));
  return BuildExpression(term, base, Below(depth));
}

Term Bindings::BuildList(const Term& pattern, Base base, std::uint32_t depth) {
  std::vector<Term> items;
  const Term* rest = &pattern;
  for (; rest->is_cons() && !rest->is_ground(); rest = &Follow(rest->tail())) {
    items.push_back(Build(rest->head(), base, depth));
  }
  return Term::List(items, Build(*rest, base, depth));
}

Term Bindings::BuildStructure(const Term& pattern, Base base, std::uint32_t depth) {
  Term annotations = pattern.annotations();
  if (!annotations.is_ground()) annotations = Sorted(Build(annotations, base, depth - 1));
  return pattern.Rebuilt([&](const Term& arg) { return Build(arg, base, depth); },
                         std::move(annotations));
}

Term Bindings::BuildExpression(const Term& pattern, Base base, std::uint32_t depth) {
  if (IsArithmetic(pattern.op())) {
    const std::array operands = {Build(pattern[0], base, depth), Build(pattern[1], base, depth)};
    Term result = Calculate(pattern.op(), operands[0], operands[1]);
    return result ? result : Term::Expression(pattern.functor(), operands);
  }
  Term result = evaluator_ != nullptr ? evaluator_->Evaluate(pattern, base) : Term();
  return result ? result : BuildStructure(pattern, base, depth);
}

bool Bindings::MatchAt(const Term& pattern, Context context, const Term& value) {
  if (pattern.kind() == Kind::kSlot) return MatchSlot(pattern, context, value);
  const Term& left = Follow(pattern);
  const Term& right = Follow(value);
  if (left.is_variable()) return Bind(left, right);
  if (right.is_variable()) return Bind(right, Instantiate(left, context.base));

  if (left.kind() == Kind::kExpression || right.kind() == Kind::kExpression) {
    const Term a = Instantiate(left, context.base);
    const Term b = Instantiate(right);
    if (a.kind() == Kind::kExpression || b.kind() == Kind::kExpression) {
      return a.kind() == b.kind() && MatchArguments(a, context, b);
    }
    return MatchAt(a, context, b);
  }
  if (left.is_literal()) {
    return MatchArguments(left, context, right) && MatchAnnotations(left, context, right, 0);
  }
  return left.is_cons() ? MatchList(left, context, right) : left == right;
}

bool Bindings::MatchSlot(const Term& slot, Context context, const Term& value) {
  // A copy, because evaluating an expression inside it may move the slots.
  const Term held = slots_[context.base + slot.slot()];
  if (held) return MatchAt(held, context, value);
  Fill(slot, context.base, Follow(value));
  return true;
}

bool Bindings::MatchList(const Term& pattern, Context context, const Term& value) {
  if (!value.is_cons()) return false;
  const Term* left = &pattern;
  const Term* right = &value;
  while (left->is_cons() && right->is_cons()) {
    if (left->is_ground() && left->SharesNodeWith(*right)) return true;
    if (!MatchAt(left->head(), context.Deeper(), right->head())) return false;
    left = &Follow(left->tail());
    right = &Follow(right->tail());
  }
  return MatchAt(*left, context, *right);
}

bool Bindings::MatchArguments(const Term& pattern, Context context, const Term& value) {
  if (!HasFunctor(value) || pattern.functor() != value.functor()) return false;
  return std::ranges::equal(pattern.args(), value.args(), [&](const Term& a, const Term& b) {
    return MatchAt(a, context.Deeper(), b);
  });
}

bool Bindings::MatchLiteral(const Term& pattern, Base base, const Term& value,
                            std::uint32_t skipped) {
  const Context context{base, Side::kLeft, 0};
  return MatchArguments(pattern, context, value) &&
         MatchAnnotations(pattern, context, value, skipped);
}

bool Bindings::MatchAnnotations(const Term& pattern, Context context, const Term& value,
                                std::uint32_t skipped) {
  const bool on_left = context.side == Side::kLeft;
  const Term& wanted = (on_left ? pattern : value).annotations();
  if (wanted.kind() == Kind::kEmptyList) return skipped == 0;
  std::vector<Term> offered =
      ToVector(on_left ? value.annotations() : Instantiate(pattern.annotations(), context.base));
  return MatchSubset(wanted, on_left ? context : context.Flipped(), offered, skipped);
}

// Pairs each of `wanted` with a different one of `unpaired`. An open tail takes those left over.
bool Bindings::MatchSubset(const Term& wanted, Context context, std::vector<Term>& unpaired,
                           std::uint32_t& skipped) {
  if (!wanted.is_cons()) {
    if (wanted.kind() != Kind::kEmptyList && !MatchAt(wanted, context, Term::List(unpaired))) {
      return false;
    }
    if (skipped == 0) return true;
    --skipped;
    return false;
  }
  const Mark before = mark();
  for (std::size_t i = 0; i < unpaired.size(); ++i) {
    if (MatchAt(wanted.head(), context.Deeper(), unpaired[i])) {
      Term paired = std::move(unpaired[i]);
      unpaired.erase(unpaired.begin() + i);
      if (MatchSubset(wanted.tail(), context.Deeper(), unpaired, skipped)) return true;
      unpaired.insert(unpaired.begin() + i, std::move(paired));
    }
    Undo(before);
  }
  return false;
}

bool CanUnify(const Term& left, const Term& right) {
  Bindings scratch;
  const bool unifies = scratch.Unify(left, right);
  scratch.Undo({});
  return unifies;
}

}  // namespace tandem
