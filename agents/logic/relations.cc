#include "agents/logic/relations.h"

#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"

namespace tandem {
namespace {

constexpr std::size_t kAllParts = 4;

// [Namespace, Functor, Arguments, Annotations], or for a plan [Label, Trigger, Context, Body].
Term PartsOf(const Term& literal) {
  if (literal.op() == Operator::kPlan) return Term::List(literal.args());
  return Term::List(std::array{Term::Atom(literal.functor().space()),
                               Term::Atom(literal.functor().local()), Term::List(literal.args()),
                               literal.annotations()});
}

// No term if `parts` do not make one.
Term Assemble(std::vector<Term> parts) {
  if (parts.size() == kAllParts && IsCode(parts[3].op())) {
    return PlanTerm{parts[0], parts[1], parts[2], parts[3]}.Whole();
  }
  if (parts.empty() || parts.size() > kAllParts) return {};
  if (parts.size() < kAllParts) parts.insert(parts.begin(), Term::Atom(Symbol::kDefaultSpace));
  parts.resize(kAllParts, Term::EmptyList());
  const Term& name = parts[1];
  if (!parts[0].is_atom() || !(name.is_literal() || name.is_string()) || !parts[2].is_list() ||
      !parts[3].is_list()) {
    return {};
  }
  const Symbol functor = name.is_string() ? Symbol(name.string()) : name.functor();
  return Term::Structure(functor.In(parts[0].functor().name()), ToVector(parts[2]),
                         Sorted(parts[3]));
}

bool Decompose(Bindings& bindings, const Term& whole, const Term& list) {
  if (!whole.is_literal()) {
    const Term assembled = Assemble(ToVector(list));
    return assembled && bindings.Unify(whole, assembled);
  }
  const Term parts = PartsOf(whole);
  const bool omits_namespace = ToVector(list).size() == kAllParts - 1;
  return bindings.Unify(omits_namespace ? parts.tail() : parts, list);
}

}  // namespace

bool RelateTerms(Bindings& bindings, const Term& relation, Base base) {
  if (relation.op() == Operator::kUnify) {
    if (double number = 0; bindings.Compute(relation[1], base, number)) {
      return bindings.Match(relation[0], base, Term::Number(number));
    }
    return bindings.Match(relation[0], base, bindings.Instantiate(relation[1], base));
  }
  const Term left = bindings.Instantiate(relation[0], base);
  const Term right = bindings.Instantiate(relation[1], base);
  if (relation.op() == Operator::kDecompose) return Decompose(bindings, left, right);
  // As in Jason, NaN is neither more nor less than a number, though it sorts last.
  if (left.is_number() && right.is_number() && std::isunordered(left.number(), right.number()) &&
      relation.op() != Operator::kEqual && relation.op() != Operator::kNotEqual) {
    return Satisfies(relation.op(), 0, 0);
  }
  return Satisfies(relation.op(), left, right);
}

}  // namespace tandem
