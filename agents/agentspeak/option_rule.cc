#include "agents/agentspeak/option_rule.h"

#include <algorithm>

#include "agents/agentspeak/plan_terms.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

constexpr std::string_view kOptionRule = "select__option";

// The plan with the values that its trigger and context gave, and a list of those.
std::pair<Term, Term> Present(const Option& option) {
  const Term plan = PlanTermOf(*option.plan);
  const std::vector<Symbol>& names = option.plan->variables;
  Bindings bindings;
  std::vector<Term> values;
  ForEachVariable(plan, [&](const Term& variable) {
    const std::size_t slot = std::ranges::find(names, variable.functor()) - names.begin();
    if (slot == names.size() || names[slot] == "_"_sym || option.values[slot].is_variable() ||
        !bindings.IsUnbound(variable, 0) || !bindings.Unify(variable, option.values[slot])) {
      return;
    }
    values.push_back(Literal("map", Term::Variable(names[slot]), option.values[slot]));
  });
  return {bindings.Show(plan, 0), Term::List(values)};
}

}  // namespace

bool IsOptionRule(const Clause& clause) {
  return clause.head.arity() == 4 && clause.head.functor().name() == kOptionRule;
}

void ChooseByOptionRule(Reasoner& reasoner) {
  reasoner.choices().plan = [&reasoner](const Trigger& event, std::span<const Option> options) {
    const Intention* waiting = reasoner.selected()->intention;
    const double id = waiting != nullptr ? static_cast<double>(waiting->id()) : -1;
    std::optional<std::size_t> first;
    // As in Jason, the rule is asked about every option, and it may print.
    for (std::size_t i = 0; i < options.size(); ++i) {
      const auto [plan, values] = Present(options[i]);
      const Term question = Literal(kOptionRule, ToTerm(event), id, plan, values);
      if (reasoner.agent().beliefs().Ask(question) && !first) first = i;
    }
    return first;
  };
}

}  // namespace tandem::agentspeak
