// The half of `Bindings` that matches patterns with values.

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/logic/bindings.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/open_literal.h"

namespace tandem {

// One side's annotations, while the other's are being paired with them.
struct Bindings::Pairing {
  std::vector<Term> unpaired;
  Term open_tail;             // If they have one, it takes whatever finds no partner.
  std::vector<Term> surplus;  // What it has taken.
  std::uint32_t skipped;
};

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
  if (!value.is_ground()) {
    if (value.SharesNodeWith(variable)) return true;
    if (Occurs(variable, value, 0)) return false;
  }
  bound_.push_back(variable);
  ++height_.bound;
  bound_.back().binding() = std::move(value);
  return true;
}

bool Bindings::MatchAt(const Term& pattern, Context context, const Term& value) {
  if (pattern.is_slot()) {
    // How a goal hands its caller a result.
    if (const Term& end = Resolve(pattern, context.base); end.is_variable() && value.is_ground()) {
      return Bind(end, value);
    }
    // A copy, because evaluating an expression inside it may move the slots.
    const Term held = slots_[context.base + pattern.slot()];
    return held ? MatchAt(held, context, value) : MatchPart(pattern, context, value);
  }
  const Term& left = Follow(pattern);
  const Term& right = Follow(value);
  if (left.is_variable()) return Bind(left, right);
  if (right.is_variable()) return Bind(right, Instantiate(left, context.base));
  if (left.is_expression() || right.is_expression()) return MatchExpressions(left, context, right);
  if (left.is_literal()) return right.is_literal() && MatchStructure(left, context, right);
  return left.is_cons() ? MatchList(left, context, right) : left == right;
}

bool Bindings::MatchList(const Term& pattern, Context context, const Term& value) {
  if (!value.is_cons()) return false;
  const Term* left = &pattern;
  const Term* right = &value;
  while (left->is_cons() && right->is_cons()) {
    if (left->is_ground() && left->SharesNodeWith(*right)) return true;
    if (!MatchPart(left->head(), context.Deeper(), right->head())) return false;
    left = &Follow(left->tail());
    right = &Follow(right->tail());
  }
  return MatchPart(*left, context, *right);
}

bool Bindings::MatchStructure(const Term& pattern, Context context, const Term& value) {
  if (pattern.functor() != value.functor() || pattern.arity() != value.arity()) {
    return IsCode(pattern.op()) && MatchBodies(pattern, context, value);
  }
  const Term* offered = value.args().data();
  for (const Term& arg : pattern.args()) {
    if (!MatchPart(arg, context.Deeper(), *offered++)) return false;
  }
  const Term& wanted = (context.side == Side::kLeft ? pattern : value).annotations();
  return wanted.is_empty_list() || pattern.op() == Operator::kPlan ||
         MatchAnnotations(pattern.annotations(), context, value.annotations(), 0);
}

// `{ First; Rest }` also fits a body of one step, with nothing for the rest.
bool Bindings::MatchBodies(const Term& pattern, Context context, const Term& value) {
  if (pattern.op() == Operator::kSequence && value.op() == Operator::kStep) {
    return MatchPart(pattern[0], context.Deeper(), value) &&
           MatchPart(pattern[1], context.Deeper(), BodyTerm({}));
  }
  return pattern.op() == Operator::kStep && value.op() == Operator::kSequence &&
         MatchPart(pattern, context.Deeper(), value[0]) && Unify(BodyTerm({}), value[1]);
}

bool Bindings::MatchExpressions(const Term& pattern, Context context, const Term& value) {
  const Term a = Instantiate(pattern, context.base);
  const Term b = Instantiate(value);
  if (a.is_open_literal()) return MatchOpenLiteral(a, context.Deeper(), b);
  if (b.is_open_literal()) return MatchOpenLiteral(b, context.Deeper().Flipped(), a);
  if (!a.is_expression() && !b.is_expression()) return MatchAt(a, context, b);
  return a.kind() == b.kind() && MatchStructure(a, context, b);
}

// Both are values. Annotations that `open` writes out are kept from its variable, as in Jason.
bool Bindings::MatchOpenLiteral(const Term& open, Context context, const Term& value) {
  const OpenLiteral own = OpenLiteral::Of(open);
  if (value.is_open_literal()) {
    const OpenLiteral other = OpenLiteral::Of(value);
    return own.negated == other.negated && MatchAt(own.inner, context, other.inner) &&
           (own.space.is_list() || other.space.is_list() || Unify(own.space, other.space)) &&
           MatchAnnotations(own.annotations, context, other.annotations, 0);
  }
  if (!value.is_literal()) return !own.negated && MatchAt(own.inner, context, value);
  if (own.negated && !value.functor().negated()) return false;
  if (!own.space.is_list() && !Unify(own.space, Term::Atom(value.functor().space()))) return false;

  const Symbol functor = own.Strip(value.functor());
  if (own.annotations.is_empty_list()) {
    return MatchAt(own.inner, context, Term::Structure(functor, value.args(), value.annotations()));
  }
  return MatchAt(own.inner, context, Term::Structure(functor, value.args())) &&
         MatchAnnotations(own.annotations, context, value.annotations(), 0);
}

// `own` is a pattern, and `other` a value. Those on the left must all be among those on the right.
bool Bindings::MatchAnnotations(const Term& own, Context context, const Term& other,
                                std::uint32_t skipped) {
  const bool on_left = context.side == Side::kLeft;
  const Term& wanted = on_left ? own : other;
  if (wanted.is_empty_list()) return skipped == 0;
  const Term offered = on_left ? Instantiate(other) : Instantiate(own, context.base);
  if (!on_left) context = context.Flipped();

  // Most often there is one on each side: a source.
  const auto is_single = [](const Term& list) {
    return list.is_cons() && list.tail().is_empty_list();
  };
  if (is_single(wanted) && is_single(offered)) {
    return skipped == 0 && MatchPart(wanted.head(), context.Deeper(), offered.head());
  }
  Pairing pairing{ToVector(offered), OpenTail(offered), {}, skipped};
  return MatchSubset(wanted, context, pairing);
}

// Pairs each of `wanted` with a different annotation. An open tail takes those left over.
bool Bindings::MatchSubset(const Term& wanted, Context context, Pairing& pairing) {
  std::vector<Term>& unpaired = pairing.unpaired;
  if (!wanted.is_cons()) {
    if (!wanted.is_empty_list() && !MatchPart(wanted, context, Term::List(unpaired))) return false;
    if (!pairing.surplus.empty() && !Unify(pairing.open_tail, Term::List(pairing.surplus))) {
      return false;
    }
    if (pairing.skipped == 0) return true;
    --pairing.skipped;
    return false;
  }
  const Mark before = mark();
  for (std::size_t i = 0; i < unpaired.size(); ++i) {
    if (MatchPart(wanted.head(), context.Deeper(), unpaired[i])) {
      Term paired = std::move(unpaired[i]);
      unpaired.erase(unpaired.begin() + i);
      if (MatchSubset(wanted.tail(), context.Deeper(), pairing)) return true;
      unpaired.insert(unpaired.begin() + i, std::move(paired));
    }
    Undo(before);
  }
  if (!pairing.open_tail.is_variable()) return false;
  pairing.surplus.push_back(Instantiate(wanted.head(), context.base));
  if (MatchSubset(wanted.tail(), context.Deeper(), pairing)) return true;
  pairing.surplus.pop_back();
  return false;
}

bool CanUnify(const Term& left, const Term& right) {
  Bindings scratch;
  const bool unifies = scratch.Unify(left, right);
  scratch.Undo({});
  return unifies;
}

}  // namespace tandem
