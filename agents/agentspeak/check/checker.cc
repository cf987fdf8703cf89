#include "agents/agentspeak/check/checker.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "agents/agentspeak/plan_terms.h"
#include "agents/bdi/plan_library.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

constexpr std::size_t kMostReported = 200;

Term Instance(const Term& pattern, std::size_t slots) {
  Bindings bindings;
  return bindings.Show(pattern, bindings.Allocate(slots));
}

// With a variable in place of each sum, which might come to anything.
Term Loosened(const Term& value) {
  if (value.is_ground() || value.is_variable() || value.is_open_literal()) return value;
  if (value.is_expression() || value.is_cons()) return Term::Variable();
  return value.Rebuilt(Loosened, Term::EmptyList());
}

std::string Name(const Term& literal) {
  return fmt::format("{}/{}", literal.functor().name(), literal.arity());
}

// Only the triggers of a plan, filed as a library files them.
std::shared_ptr<const Plan> Outline(const Trigger& trigger, std::size_t slots,
                                    const SourcePosition& position) {
  return std::make_shared<Plan>(Plan{
      .trigger = trigger, .variables = std::vector<Symbol>(slots, "_"_sym), .position = position});
}

Term TriggerOf(const Plan& plan) { return Instance(plan.trigger.literal, plan.variables.size()); }

// Whether every event that `narrow` matches is matched by `wide`.
bool Subsumes(const Term& wide, const Term& narrow) {
  const Term before = Generalise(narrow).term;
  Bindings bindings;
  const bool subsumes =
      bindings.Unify(wide, narrow) && Generalise(bindings.Instantiate(narrow)).term == before;
  bindings.Undo({});
  return subsumes;
}

class PlanChecker {
 public:
  explicit PlanChecker(const Syntax& syntax) : syntax_(syntax) {
    ForEachPlan(syntax.plans, [this](const PlanSyntax& plan) {
      known_.Add(Outline(plan.trigger, plan.variables.size(), plan.position));
    });
    for (const CallSyntax& use : syntax.calls) NoteLearning(use.call);
    ForEachPlan(syntax.plans, [this](const PlanSyntax& plan) {
      ForEachStatement(plan.body, [this](const Statement& step) { NoteLearning(step.formula); });
    });
  }

  std::vector<Warning> Run() && {
    for (const ClauseSyntax& goal : syntax_.goals)
      CheckGoal(goal.head, goal.variables.size(), goal.position);
    CheckOrder(syntax_.plans);
    ForEachPlan(syntax_.plans, [this](const PlanSyntax& plan) {
      CheckOrder(plan.subplans);
      ForEachStatement(plan.body, [&](const Statement& step) {
        if (step.prefix.starts_with('!'))
          CheckGoal(step.formula, plan.variables.size(), step.position);
      });
    });
    return std::move(warnings_);
  }

 private:
  // Plans may come, or go, while the program runs.
  void NoteLearning(const Term& call) {
    if (!call.is_literal() || call.arity() == 0) return;
    const Symbol action = call.functor();
    if (action == ".remove_plan"_sym) forgets_plans_ = true;
    if (action == ".include"_sym ||
        (action == ".send"_sym && call.arity() > 1 && call[1] == Literal("askHow"))) {
      learns_unknown_plans_ = true;
    }
    if (action != ".add_plan"_sym) return;
    for (const Term& plan : call[0].is_list() ? ToVector(call[0]) : std::vector{call[0]}) {
      const auto trigger = plan.op() == Operator::kPlan ? ToTrigger(plan[1]) : std::nullopt;
      if (trigger && trigger->literal.is_literal()) {
        learned_.insert(Name(trigger->literal));
      } else {
        learns_unknown_plans_ = true;
      }
    }
  }

  void CheckGoal(const Term& pattern, std::size_t slots, const SourcePosition& position) {
    if (!pattern.is_literal() || learns_unknown_plans_ || learned_.contains(Name(pattern))) return;
    const Term goal = Loosened(WithAnnotations(Instance(pattern, slots), {}));
    const PlanLibrary::Family family = known_.Candidates({Trigger::Kind::kAchieve, goal});
    const auto fits = [&](const std::shared_ptr<const Plan>& plan) {
      const Term trigger = TriggerOf(*plan);
      return !trigger.is_literal() || CanUnify(Loosened(WithAnnotations(trigger, {})), goal);
    };
    if (family && family->Search(goal, fits)) return;
    // Some programs count on that failure.
    if (known_.Names(Trigger::Kind::kAchieveFailed, Predicate::Of(goal)) && family) return;
    warnings_.push_back({position, "no plan for the goal " + Abbreviate(pattern, 100),
                         family ? "no plan for " + Name(goal) +
                                      " takes these arguments; the first is at " +
                                      ToString(family->plans().front()->position)
                                : Suggestion(goal)});
  }

  [[nodiscard]] std::string Suggestion(const Term& goal) const {
    if (warnings_.size() > kMostReported) return "";
    std::vector<std::string> names;
    for (const auto& plan : known_.all()) {
      const Term& other = plan->trigger.literal;
      if (plan->trigger.kind != Trigger::Kind::kAchieve || !other.is_literal()) continue;
      if (other.functor() == goal.functor()) {
        return fmt::format("the plan at {} is for {}", ToString(plan->position), Name(other));
      }
      names.push_back(other.functor().name());
    }
    const std::string nearest = DidYouMean(goal.functor().name(), names);
    return nearest.empty() ? "write one, as in +!" + goal.functor().name() + " <- ..." : nearest;
  }

  // A plan is hidden by an earlier one that has no context, and takes all of its events.
  void CheckOrder(const std::vector<PlanSyntax>& plans) {
    PlanLibrary catching;
    for (const PlanSyntax& plan : plans) {
      const Term trigger = Instance(plan.trigger.literal, plan.variables.size());
      const PlanLibrary::Family earlier =
          trigger.is_literal() ? catching.Candidates(plan.trigger) : nullptr;
      const auto hides = [&](const std::shared_ptr<const Plan>& other) {
        if (!Subsumes(TriggerOf(*other), trigger)) return false;
        warnings_.push_back(
            {plan.position, "this plan can never be chosen",
             "the plan at " + ToString(other->position) +
                 " comes first and always applies: give that a context, or put this before it"});
        return true;
      };
      if (plan.context.op() == Operator::kFalse && !plan.generated) {
        warnings_.push_back(
            {plan.position, "this plan can never be chosen", "its context is false"});
      } else if (earlier && !plan.generated) {
        earlier->Search(trigger, hides);
      }
      // A label may be there to remove the plan by, or for a chooser to read.
      const bool may_yield = (forgets_plans_ && !IsAnonymous(plan.label)) ||
                             std::ranges::any_of(ToVector(plan.label.annotations()), &Term::arity);
      if (!plan.context && !may_yield)
        catching.Add(Outline(plan.trigger, plan.variables.size(), plan.position));
    }
  }

  const Syntax& syntax_;
  PlanLibrary known_;
  std::set<std::string> learned_;
  bool learns_unknown_plans_ = false;
  bool forgets_plans_ = false;
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> CheckPlans(const Syntax& syntax) { return PlanChecker(syntax).Run(); }

std::vector<Warning> CheckAll(const Syntax& syntax, const Surroundings& around) {
  std::vector<Warning> warnings = CheckActions(syntax, around);
  std::ranges::move(CheckVariables(syntax), std::back_inserter(warnings));
  std::ranges::move(CheckPlans(syntax), std::back_inserter(warnings));
  std::ranges::move(CheckSpelling(syntax), std::back_inserter(warnings));
  return warnings;
}

std::vector<std::string> Report(std::vector<Warning> warnings, const Syntax& syntax,
                                std::string_view severity) {
  const auto key = [](const Warning& warning) {
    const SourcePosition& at = warning.position;
    return std::tie(at.file.name(), at.line, at.column, warning.message);
  };
  std::ranges::sort(warnings, {}, key);
  warnings.erase(std::ranges::unique(warnings, {}, key).begin(), warnings.end());
  std::vector<std::string> reports;
  for (const auto& [position, message, hint] : warnings) {
    if (reports.size() == kMostReported) {
      reports.push_back(fmt::format("note: there are {} more", warnings.size() - kMostReported));
      break;
    }
    reports.push_back(syntax.files.at(position.file.name())
                          .Report(position.line, position.column, message, hint, severity));
  }
  return reports;
}

}  // namespace tandem::agentspeak
