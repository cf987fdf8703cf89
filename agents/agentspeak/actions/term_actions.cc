// Actions that test the kind of a term, copy it or annotate it.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/collection.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

bool IsNumber(const Term& term) {
  return term.is_number() || (term.is_expression() && !term.is_open_literal());
}

bool IsAtom(const Term& term) {
  return term.is_atom() && !term.functor().negated() && term.op() != Operator::kBuiltin &&
         !IsCode(term.op());
}

bool IsLiteral(const Term& term) {
  return term.is_literal() || (term.is_open_literal() && term[2].is_literal());
}

bool IsStructure(const Term& term) { return (IsLiteral(term) && !IsAtom(term)) || term.is_list(); }

bool IsGround(const Term& term) { return term.is_ground() && term.op() != Operator::kRule; }

bool IsBody(const Term& term) {
  const std::optional<Trigger> event = ToTrigger(term);
  return IsCode(term.op()) && term.op() < Operator::kPlan && (!event || event->is_belief());
}

Term TypesOf(const Term& term) {
  const auto holds = [&](Collection::Kind kind) {
    return term.is_collection() && term.collection().kind() == kind;
  };
  const auto tests = std::to_array<std::pair<std::string_view, bool>>({
      {"number", IsNumber(term)},
      {"atom", IsAtom(term)},
      {"literal", IsLiteral(term)},
      {"string", term.is_string()},
      {"list", term.is_list()},
      {"set", holds(Collection::Kind::kSet)},
      {"map", holds(Collection::Kind::kMap)},
      {"structure", IsStructure(term)},
      {"rule", term.op() == Operator::kRule},
      {"plan", IsBody(term)},
      {"queue", term.is_collection() && term.collection().is_queue()},
      {"ground", IsGround(term)},
      {"free", term.is_variable() || (term.is_open_literal() && !IsLiteral(term))},
  });
  std::vector<Term> types;
  for (const auto& [name, is_one] : tests) {
    if (is_one) types.push_back(Term::Atom(name));
  }
  return Term::List(types);
}

template <auto kTest>
bool Is(Call call) {
  return std::invoke(kTest, call[0]);
}

// `change(literal)` for a literal, or for each in a list at any depth.
template <class Change>
Term EachLiteral(const Term& term, const Change& change) {
  if (!term.is_cons()) return term.is_literal() ? change(term) : term;
  std::vector<Term> items = ToVector(term);
  for (Term& item : items) item = EachLiteral(item, change);
  return Term::List(items);
}

Term WithNoSource(const Term& literal) {
  if (literal.op() != Operator::kPlan) return WithoutSources(literal);
  PlanTerm plan = PlanTerm::Of(literal);
  if (plan.label.is_literal()) plan.label = WithoutSources(plan.label);
  return plan.Whole();
}

bool CopyTerm(Call call) { return call.Unify(1, Rename(call[0])); }

}  // namespace

void DefineTermActions(Catalogue& catalogue) {
  catalogue.Begin("Terms");
  catalogue.Define(".atom(Term)", "A name alone", Is<IsAtom>);
  catalogue.Define(".literal(Term)", "A name, with any arguments and annotations", Is<IsLiteral>);
  catalogue.Define(".structure(Term)", "A list, or a literal that is no atom", Is<IsStructure>);
  catalogue.Define(".list(Term)", "A list", Is<&Term::is_list>);
  catalogue.Define(".number(Term)", "A number", Is<IsNumber>);
  catalogue.Define(".string(Term)", "A string", Is<&Term::is_string>);
  catalogue.Define(".ground(Term)", "It has no unbound variable", Is<IsGround>);
  catalogue.Define(".internal_action(Term)", "A name with a dot",
                   [](Call call) { return call[0].op() == Operator::kBuiltin; });
  catalogue.Define(
      ".type(Term, Type)",
      "Each that it is of: `number`, `atom`, `literal`, `string`, `list`, `set`, `map`, "
      "`structure`, `rule`, `plan`, `queue`, `ground`, `free`",
      [](Call call) { return UnifyWithEach(call, 1, [&] { return TypesOf(call[0]); }); });
  catalogue.Define(".eval(Truth, Formula)", "`true` or `false`", [](Call call) {
    return call.Unify(0, Literal(call.Holds(1) ? "true" : "false"));
  });
  catalogue.Define(".copy_term(Term, Copy)", "With new variables", CopyTerm);
  catalogue.Define(".rename_apart(Term, Copy)", "The same", CopyTerm);
  catalogue.Define(
      ".add_annot(Literal, Annotation, Result)", "Also for each in a list", [](Call call) {
        const Term annotation = call[1];
        return call.Unify(
            2, EachLiteral(call[0], [&](const Term& t) { return Annotated(t, {annotation}); }));
      });
  catalogue.Define(".add_nested_source(Literal, Source, Result)",
                   "Makes that its source, with those that it had inside", [](Call call) {
                     const Term source = call[1];
                     return call.Unify(2, EachLiteral(call[0], [&](const Term& t) {
                                         return WithSource(t, source);
                                       }));
                   });
  catalogue.Define(".remove_source_annot(Literal, Result)",
                   "With no source; also for a plan or a list",
                   [](Call call) { return call.Unify(1, EachLiteral(call[0], WithNoSource)); });
  catalogue.Define(".get_src_info(Literal, Result)",
                   "With the `code_src` and `code_line` of this step", [](Call call) {
                     const Term term = call[0];
                     const Term& literal = term.op() == Operator::kStep ? term[0] : term;
                     return literal.is_literal() &&
                            call.Unify(1, WithPosition(literal, PositionOf(call)));
                   });
}

}  // namespace tandem::agentspeak
