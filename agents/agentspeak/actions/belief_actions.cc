// Actions that query and change beliefs, rules and their namespaces.

#include <map>
#include <set>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"

namespace tandem::agentspeak {
namespace {

struct SpaceProperties : std::map<std::string, std::map<Term, Term>> {};

KnowledgeBase& Beliefs(Call call) { return call.agent().beliefs(); }

// A belief that has a variable is stored as a rule whose body is `true`.
bool Belief(Call call) {
  return UnifyWithEach(call, 0, [&] {
    std::vector<Term> found;
    for (Clause clause : Beliefs(call).Clauses(PatternArgument(call, 0))) {
      if (clause.body.op() == Operator::kTrue) clause.body = {};
      if (!clause.body) found.push_back(ValueOf(clause));
    }
    return Term::List(found);
  });
}

bool RelevantRules(Call call) {
  const Term pattern = PatternArgument(call, 0);
  std::vector<Term> rules;
  for (const Clause& clause : Beliefs(call).Clauses(pattern)) {
    if (!clause.body) continue;
    const Term rule = ValueOf(clause);
    if (CanUnify(pattern, rule[0])) rules.push_back(RuleTerm(WithoutSources(rule[0]), rule[1]));
  }
  return call.Unify(1, Term::List(rules));
}

void ListRules(Call call) {
  for (const Clause& clause : Beliefs(call).Clauses()) {
    if (clause.body) call.agent().Print(Printed(ValueOf(clause).WithoutBraces()));
  }
}

bool Namespace(Call call) {
  return UnifyWithEach(call, 0, [&] {
    std::set<std::string> spaces = {std::string(Symbol::kDefaultSpace)};
    for (const auto& table : Beliefs(call).tables().entries()) {
      spaces.emplace(table->predicate.functor.space());
    }
    return ToTerm(std::vector(spaces.begin(), spaces.end()));
  });
}

std::map<Term, Term>& PropertiesOf(Call call) {
  return call.reasoner().Kept<SpaceProperties>()[call.Text(0)];
}

bool GetProperty(Call call) {
  const std::map<Term, Term>& properties = PropertiesOf(call);
  const auto give = [&](const Term& value) { return call.size() < 3 || call.Unify(2, value); };
  if (const Term key = call[1]; !key.is_variable()) {
    if (properties.contains(key)) return give(properties.at(key));
    return call.size() < 4 || give(call[3]);
  }
  const auto pairs = [&] {
    std::vector<Term> all;
    for (const auto& [key, value] : properties) all.push_back(Term::Cons(key, value));
    return Term::List(all);
  };
  return call.ForEach(pairs,
                      [&](const Term& pair) { return call.Unify(1, pair[0]) && give(pair[1]); });
}

}  // namespace

void DefineBeliefActions(Catalogue& catalogue) {
  catalogue.Begin("Beliefs and rules");
  catalogue.Define(".abolish(Pattern)", "Removes every belief that matches, whatever its sources",
                   [](Call call) { call.reasoner().Abolish(PatternArgument(call, 0)); });
  catalogue.Define(".asserta(Belief)", "Adds a belief or a rule before the others",
                   [](Call call) { Beliefs(call).Add(call.Literal(0), Position::kFirst); });
  catalogue.Define(".assertz(Belief)", "Adds it after them",
                   [](Call call) { Beliefs(call).Add(call.Literal(0), Position::kLast); });
  catalogue.Define(".belief(Pattern)", "Each belief that matches, with no use of rules", Belief);
  catalogue.Define(".count(Formula, N)", "How many solutions it has",
                   [](Call call) { return call.Unify(1, Count(call.Count(0))); });
  catalogue.DefineFunction(".count(Formula)", "The same as a function",
                           [](Call call) { return Count(call.Count(0)); });
  catalogue.Define(".findall(Term, Formula, List)", "The term, as each solution binds it",
                   [](Call call) { return call.Unify(2, Term::List(call.Collect(0, 1))); });
  catalogue.Define(".setof(Term, Formula, List)", "The same, sorted and without repeats",
                   [](Call call) { return call.Unify(2, SetOf(call.Collect(0, 1))); });
  catalogue.Define(".relevant_rules(Pattern, Rules)", "The rules whose heads match", RelevantRules);
  catalogue.Define(".list_rules", "Prints every rule", ListRules);
  catalogue.Define(".namespace(Name)", "Each namespace that has had a belief", Namespace);
  catalogue.Define(".namespace_set_prop(Name, Key, Value)", "Keeps a value with a namespace",
                   [](Call call) { PropertiesOf(call)[call.Whole()[1]] = call.Whole()[2]; });
  catalogue.Define(".namespace_get_prop(Name, Key[, Value[, Default]])",
                   "Gives it back, or each key", GetProperty);
}

}  // namespace tandem::agentspeak
