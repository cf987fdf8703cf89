#include "agents/agentspeak/plan_terms.h"

#include "agents/agentspeak/body.h"
#include "agents/bdi/plan_library.h"
#include "agents/logic/annotations.h"
#include "agents/logic/bindings.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

constexpr std::string_view kNumberedLabel = "p__";

// @param outer The base of the plan around it.
Term Instantiate(const Plan& plan, Bindings& bindings, Base outer) {
  const Base base = bindings.Allocate(plan.variables.size());
  for (std::uint32_t i = 0; i < plan.inherited; ++i) {
    const Term slot = Term::Slot(i, plan.variables[i]);
    static_cast<void>(bindings.Match(slot, base, bindings.Instantiate(slot, outer)));
  }
  const auto value = [&](const Term& pattern) { return bindings.Instantiate(pattern, base); };
  const auto* body = dynamic_cast<const Body*>(plan.body.get());
  PlanTerm term{value(plan.label), value(ToTerm(plan.trigger)), value(plan.context),
                value(body != nullptr ? BodyTermOf(body->block()) : plan.body->From(0)),
                value(plan.goal_condition)};
  if (plan.subplans) {
    std::vector<Term> subplans;
    for (const auto& subplan : plan.subplans->all()) {
      subplans.push_back(Instantiate(*subplan, bindings, base));
    }
    term.subplans = Term::List(subplans);
  }
  return term.Whole();
}

PlanSyntax SyntaxOf(const Term& pattern, const std::vector<VariableSyntax>& variables,
                    const SourcePosition& position) {
  const auto refuse = [&](std::string_view why) {
    return ArgumentError(Abbreviate(pattern, Failure::kLongestQuote) + std::string(why));
  };
  if (pattern.op() != Operator::kPlan) throw refuse(" is not a plan");
  const PlanTerm parts = PlanTerm::Of(pattern);
  const std::optional<Trigger> trigger = ToTrigger(parts.trigger);
  if (!trigger || !(trigger->literal.is_literal() || trigger->literal.is_slot() ||
                    trigger->literal.is_open_literal())) {
    throw refuse(" has no event for its trigger");
  }
  PlanSyntax plan{.label = parts.label.is_literal() ? parts.label : Term(),
                  .trigger = *trigger,
                  .context = parts.context,
                  .goal_condition = parts.goal_condition,
                  .body = parts.body ? BlockOf(parts.body, position) : Block(),
                  .variables = variables,
                  .position = position};
  for (const Term& subplan : parts.subplans.items()) {
    plan.subplans.push_back(SyntaxOf(subplan, variables, position));
    plan.subplans.back().inherited = variables.size();
  }
  return plan;
}

}  // namespace

Term PlanTermOf(const PlanSyntax& plan) {
  PlanTerm term{plan.label, ToTerm(plan.trigger), plan.context, BodyTermOf(plan.body),
                plan.goal_condition};
  std::vector<Term> subplans;
  for (const PlanSyntax& subplan : plan.subplans) subplans.push_back(PlanTermOf(subplan));
  if (!subplans.empty()) term.subplans = Term::List(subplans);
  return term.Whole();
}

Term PlanTermOf(const Plan& plan) {
  Bindings bindings;
  return Instantiate(plan, bindings, 0);
}

std::shared_ptr<Plan> Compile(PlanSyntax plan) {
  auto compiled = std::make_shared<Plan>(
      Plan{.label = plan.label,
           .trigger = plan.trigger,
           .context = plan.context,
           .goal_condition = plan.goal_condition,
           .body = std::make_shared<Body>(std::move(plan.body), plan.position),
           .inherited = plan.inherited,
           .atomic = HasAnnotation(plan.label, Term::Atom("atomic"_sym)),
           .position = plan.position});
  for (const VariableSyntax& variable : plan.variables)
    compiled->variables.push_back(variable.name);
  if (plan.subplans.empty()) return compiled;
  auto subplans = std::make_shared<PlanLibrary>();
  for (PlanSyntax& subplan : plan.subplans) subplans->Add(Compile(std::move(subplan)));
  compiled->subplans = std::move(subplans);
  return compiled;
}

std::shared_ptr<Plan> Compile(const Term& term, const SourcePosition& position) {
  const Pattern pattern = Generalise(term);
  std::vector<VariableSyntax> variables(pattern.slots, {"_"_sym});
  ForEachVariable(pattern.term,
                  [&](const Term& slot) { variables[slot.slot()].name = slot.functor(); });
  return Compile(SyntaxOf(pattern.term, variables, position));
}

bool IsAnonymous(const Term& label) {
  return !label.is_literal() || label.functor() == "undefined"_sym ||
         label.functor().name().starts_with(kNumberedLabel);
}

Term Named(const Term& label, std::size_t number) {
  if (!IsAnonymous(label)) return label;
  return Term::Structure(Symbol(std::string(kNumberedLabel) + std::to_string(number)), {},
                         label.annotations());
}

}  // namespace tandem::agentspeak
