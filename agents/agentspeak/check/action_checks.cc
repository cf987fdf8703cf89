#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "agents/agentspeak/actions/manual.h"
#include "agents/agentspeak/actions/standard_actions.h"
#include "agents/agentspeak/check/checker.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

constexpr std::size_t kMostSuggestions = 200;

class ActionChecker {
 public:
  ActionChecker(const Syntax& syntax, const Surroundings& around)
      : syntax_(syntax), around_(around) {
    for (const auto& [function, rule] : syntax.functions) {
      if (function.functor != rule) names_.push_back(function.functor.name());
    }
    ForEachPlan(syntax.plans, [this](const PlanSyntax& plan) {
      if (plan.trigger.kind == Trigger::Kind::kAchieve && plan.trigger.literal.is_literal()) {
        const Term& goal = plan.trigger.literal;
        goals_.insert(goal.functor().name());
        if (Predicate::Of(goal) == Predicate{"mock"_sym, 1} && goal[0].is_literal()) {
          mocked_.insert(goal[0].functor().name());
        }
      }
    });
  }

  std::vector<Warning> Run() && {
    for (const auto& [call, position] : syntax_.calls) CheckCall(call, position);
    ForEachPlan(syntax_.plans, [this](const PlanSyntax& plan) {
      ForEachStatement(plan.body, [this](const Statement& step) {
        if (step.kind == Statement::Kind::kStep && step.prefix.empty() &&
            step.formula.is_literal() && step.formula.op() == Operator::kNone) {
          CheckExternal(step.formula, step.position);
        }
      });
    });
    if (!external_.empty()) ReportExternal();
    return std::move(warnings_);
  }

 private:
  std::string Nearest(const std::string& name) const {
    return warnings_.size() < kMostSuggestions ? DidYouMean(name, names_) : "";
  }

  void CheckCall(const Term& call, const SourcePosition& position) {
    const std::string& name = call.functor().name();
    // Only `tandem test` has these.
    if (mocked_.contains(name) || name.starts_with(".test.")) return;
    const Action* action = around_.actions.Find(call.functor());
    if (action != nullptr && action->Takes(call.arity())) return CheckName(*action, call, position);
    const std::string_view signature = SignatureOf(name);
    const std::string usage = signature.empty()
                                  ? "docs/actions.md lists each action with its arguments"
                                  : fmt::format("it is written {}", signature);
    if (action != nullptr || std::ranges::count(names_, name) > 0) {
      const std::string misuse =
          action != nullptr ? action->DescribeMisuse(call)
                            : fmt::format("{} does not take {} arguments", name, call.arity());
      warnings_.push_back({position, misuse, usage});
    } else if (name.starts_with('.') || reported_.insert(name).second) {
      std::string hint = Nearest(name);
      if (hint.empty()) {
        hint =
            name.starts_with('.')
                ? "`tandem actions` lists them"
                : "if it is a Java class, write it in C++, and add it with Extensions::AddAction";
      }
      warnings_.push_back({position, fmt::format("unknown action '{}'", name), hint});
    }
  }

  void CheckName(const Action& action, const Term& call, const SourcePosition& position) {
    const std::vector<std::string>& known = action.known_names;
    if (known.empty() || call.arity() == 0 || !call[0].is_atom()) return;
    const std::string name = ToText(call[0]);
    if (std::ranges::count(known, name) > 0) return;
    warnings_.push_back({position,
                         fmt::format("{} knows nothing called '{}'", call.functor().name(), name),
                         Suggest(name, known)});
  }

  void CheckExternal(const Term& step, const SourcePosition& position) {
    const std::string& name = step.functor().name();
    if (around_.actions.Find(step.functor()) != nullptr) return CheckCall(step, position);
    if (around_.has_environment || mocked_.contains(name) || !reported_.insert(name).second) return;
    const bool lacks_dot = std::ranges::count(names_, '.' + name) > 0;
    if (lacks_dot || goals_.contains(name)) {
      warnings_.push_back({position, fmt::format("unknown action '{}'", name),
                           fmt::format("did you mean '{}{}'?", lacks_dot ? '.' : '!', name)});
      return;
    }
    if (external_.empty()) first_external_ = position;
    external_.push_back(name);
  }

  // A file that is checked alone may well belong to a project that has an environment, so all of
  // these draw one warning.
  void ReportExternal() {
    warnings_.push_back(
        {first_external_,
         Shorten(fmt::format("unknown action{} '{}'", external_.size() > 1 ? "s" : "",
                             fmt::join(external_, "', '")),
                 200),
         fmt::format("there is no environment to do it; write !{0} for a goal, ?{0} for a test or "
                     "+{0} for a belief",
                     external_.front())});
  }

  const Syntax& syntax_;
  const Surroundings& around_;
  std::vector<std::string> names_ = around_.actions.Names();
  std::set<std::string> goals_;
  std::set<std::string> mocked_;
  std::set<std::string> reported_;
  std::vector<std::string> external_;
  SourcePosition first_external_;
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> CheckActions(const Syntax& syntax, const Surroundings& around) {
  std::vector<Warning> warnings = ActionChecker(syntax, around).Run();
  warnings.insert(warnings.end(), syntax.warnings.begin(), syntax.warnings.end());
  return warnings;
}

}  // namespace tandem::agentspeak
