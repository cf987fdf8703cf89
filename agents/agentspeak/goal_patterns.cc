#include "agents/agentspeak/goal_patterns.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "agents/logic/bindings.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

// In the texts, {0} is the goal and {1} and {2} are the directive's other arguments.
struct Recipe {
  std::string_view name;
  std::size_t arguments;
  std::string_view builds_on;  // Unless one more argument names another pattern.
  bool takes_other_base;
  std::string_view before;
  std::string_view after;
};

constexpr auto kRecipes = std::to_array<Recipe>({
    // Declarative: it is achieved when it is believed.
    {"dg", 1, "", false, "+!{0} : {0}. +!{0} : .intend({0}).", "+{0} <- .succeed_goal({0})."},
    // Backtracking: it is tried again after a failure.
    {"bdg", 1, "dg", false, "", "-!{0} <- !{0}."},
    // Exclusive backtracking: each plan is tried once.
    {"ebdg", 1, "", false, "+!{0} : {0}.",
     "-!{0} <- !{0}. +{0} <- .abolish(p__f(_, {0})); .succeed_goal({0}). "
     "-{0} <- .abolish(p__f(_, {0}))."},
    // Blind commitment: it waits for a plan to apply.
    {"bc", 1, "bdg", true, "", "+!{0} <- !{0}."},
    // Single-minded, relativised and open-minded commitment: it ends when that makes sense.
    {"smc", 2, "bc", false, "", "+{1} <- .fail_goal({0})."},
    {"rc", 2, "bc", false, "", "-{1} <- .succeed_goal({0})."},
    {"omc", 3, "bc", false, "", "+{1} <- .drop_intention({0}). -{2} <- .succeed_goal({0})."},
    // Maintenance: it is pursued whenever it ceases to be believed.
    {"mg", 1, "bc", true, "", "{0}. -{0} <- !{0}."},
    // Tandem's own. The goal may be a rule, and is retried until that holds. A goal condition binds
    // nothing, so the goal is then posted once more for its values.
    {"until", 1, "", false,
     "+!{0}[pursuit] <: {0} <- while (true) {{ !{0}[attempt]; }}. "
     "+!{0}[|Marks__] : not .member(attempt, Marks__) & {0}. "
     "+!{0}[|Marks__] : not .member(attempt, Marks__) <- !{0}[pursuit]; !{0}.",
     "-!{0}[attempt] <- .wait(10)."},
    // Sequenced adoption: on the event {0} in the context {1}, one goal {2} at a time.
    {"sga", 3, "", false, "",
     "{0} : not f__l(_) & ({1}) <- !f__g({2}). {0} : f__l(_) & ({1}) <- +f__l({2}). "
     "+!f__g({2}) <- +f__l({2}); !{2}; -f__l({2}). -!f__g({2}) <- -f__l({2}). "
     "-f__l({2}) : f__l({2}) <- !f__g({2})."},
});

Term WithVariables(const Term& pattern) {
  std::uint32_t slots = 0;
  ForEachVariable(pattern, [&](const Term& slot) { slots = std::max(slots, slot.slot() + 1); });
  Bindings bindings;
  return bindings.Instantiate(pattern, bindings.Allocate(slots));
}

// Each plan for the goal ends by testing that it is believed, and may be marked once it is tried.
void AmendPlans(const Term& goal, bool once_each, std::vector<PlanSyntax>& plans) {
  int number = 0;
  for (PlanSyntax& plan : plans) {
    const Term& literal = plan.trigger.literal;
    if (plan.trigger.kind != Trigger::Kind::kAchieve ||
        !CanUnify(WithVariables(literal), WithVariables(goal))) {
      continue;
    }
    plan.body.push_back({Statement::Kind::kStep, "?", literal, plan.position});
    for (VariableSyntax& variable : plan.variables) ++variable.uses;
    if (!once_each) continue;
    const Term tried = Literal("p__f", ++number, literal);
    const Term untried = Literal("not", tried);
    plan.context = plan.context ? Literal("&", untried, plan.context) : untried;
    plan.body.insert(plan.body.begin(), {Statement::Kind::kStep, "+", tried, plan.position});
  }
}

}  // namespace

std::vector<std::string> GoalPatternNames() {
  std::vector<std::string> names;
  for (const Recipe& recipe : kRecipes) names.emplace_back(recipe.name);
  return names;
}

void ApplyGoalPattern(const Term& directive, Syntax& inside, const PatternReader& read) {
  const auto* recipe = directive.is_literal()
                           ? std::ranges::find(kRecipes, directive.functor().name(), &Recipe::name)
                           : kRecipes.end();
  if (recipe == kRecipes.end()) throw ArgumentError(ToString(directive) + " is not a goal pattern");
  const bool has_other_base =
      recipe->takes_other_base && directive.arity() == recipe->arguments + 1;
  if (directive.arity() != recipe->arguments && !has_other_base) {
    throw ArgumentError(fmt::format("{} takes {} argument{}", recipe->name, recipe->arguments,
                                    recipe->arguments == 1 ? "" : "s"));
  }
  if (has_other_base) {
    ApplyGoalPattern(directive.args().back(), inside, read);
  } else if (!recipe->builds_on.empty()) {
    ApplyGoalPattern(Literal(recipe->builds_on, directive[0]), inside, read);
  } else if (recipe->name == "dg" || recipe->name == "ebdg") {
    AmendPlans(directive[0], recipe->name == "ebdg", inside.plans);
  }

  std::array<std::string, 3> parts;
  for (std::size_t i = 0; i < recipe->arguments; ++i) {
    parts[i] = directive[i].is_string() ? ToText(directive[i]) : ToString(directive[i]);
  }
  const auto written = [&](std::string_view text) {
    return read(fmt::format(fmt::runtime(text), parts[0], parts[1], parts[2]));
  };
  const Syntax before = written(recipe->before);
  const Syntax after = written(recipe->after);
  inside.plans.insert(inside.plans.begin(), before.plans.begin(), before.plans.end());
  inside.plans.insert(inside.plans.end(), after.plans.begin(), after.plans.end());
  inside.clauses.insert(inside.clauses.end(), after.clauses.begin(), after.clauses.end());
}

}  // namespace tandem::agentspeak
