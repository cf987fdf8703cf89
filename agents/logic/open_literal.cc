#include "agents/logic/open_literal.h"

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

bool IsUnknown(const Term& term) {
  return term.is_variable() || term.is_slot() || term.is_open_literal();
}

}  // namespace

OpenLiteral OpenLiteral::Of(const Term& term) {
  if (!term.is_open_literal()) return {.inner = term};
  return {term[0], term[1].op() == Operator::kTrue, term[2], term[3]};
}

Term OpenLiteral::Whole() const {
  if (IsUnknown(inner) || IsUnknown(space)) {
    if (space.is_list() && !negated && annotations.is_empty_list()) return inner;
    const Term sign = Term::Atom(negated ? "true"_sym : "false"_sym);
    return Term::Expression("(::)"_sym, std::array{space, sign, inner, annotations});
  }
  if (!inner.is_literal() || inner.op() != Operator::kNone) return inner;
  Symbol functor =
      space.is_literal() ? inner.functor().In(space.functor().name()) : inner.functor();
  if (negated) functor = functor.Negated(true);
  const Term all = annotations.is_empty_list()
                       ? inner.annotations()
                       : Sorted(Term::List(ToVector(inner.annotations()), annotations));
  return Term::Structure(functor, inner.args(), all);
}

bool OpenLiteral::Admits(Symbol functor) const {
  if (negated && !functor.negated()) return false;
  if (inner.is_literal() && inner.functor().name() != functor.local()) return false;
  if (space.is_list()) return !functor.has_space();
  return !space.is_literal() || space.functor().name() == functor.space();
}

Symbol OpenLiteral::Strip(Symbol functor) const {
  if (!space.is_list()) functor = functor.In(Symbol::kDefaultSpace);
  return negated ? functor.Negated(false) : functor;
}

}  // namespace tandem
