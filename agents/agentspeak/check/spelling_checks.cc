// Names that would do no harm if they were meant, but that are a slip away from another.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/bdi/speech_acts.h"

namespace tandem::agentspeak {
namespace {

// Shorter names are too often alike by chance.
constexpr std::size_t kShortestMisspelt = 5;
constexpr std::size_t kMostNamesCompared = 2000;

// The names in use for one purpose, by their number of arguments.
class Vocabulary {
 public:
  void Add(const Term& literal) {
    if (literal.is_literal()) names_[literal.arity()].insert(literal.functor().name());
  }

  // Empty if `literal` has one of the names, or nothing like one.
  [[nodiscard]] std::string Correct(const Term& literal) const {
    const auto found = names_.find(literal.arity());
    if (!literal.is_literal() || literal.op() != Operator::kNone || found == names_.end())
      return "";
    const std::string& name = literal.functor().name();
    const std::set<std::string>& known = found->second;
    if (name.size() < kShortestMisspelt || known.size() > kMostNamesCompared ||
        known.contains(name)) {
      return "";
    }
    std::vector<std::string> anagrams;
    std::ranges::copy_if(known, std::back_inserter(anagrams), [&](const std::string& other) {
      return std::ranges::is_permutation(name, other);
    });
    return DidYouMean(name, anagrams);
  }

 private:
  std::map<std::size_t, std::set<std::string>> names_;
};

std::string CorrectPerformative(const std::string& name) {
  static const std::vector<std::string> kKnown(kSpeechActs.begin(), kSpeechActs.end());
  if (std::ranges::count(kKnown, name) > 0) return "";
  const bool is_cut_short =
      std::ranges::any_of(kKnown, [&](const auto& known) { return known.starts_with(name); });
  return is_cut_short || name.size() > kShortestMisspelt ? DidYouMean(name, kKnown) : "";
}

}  // namespace

std::vector<Warning> CheckSpelling(const Syntax& syntax) {
  Vocabulary beliefs;
  Vocabulary goals;
  for (const ClauseSyntax& clause : syntax.clauses) beliefs.Add(clause.head);
  ForEachPlan(syntax.plans, [&](const PlanSyntax& plan) {
    const Trigger& trigger = plan.trigger;
    if (trigger.kind == Trigger::Kind::kAchieve) goals.Add(trigger.literal);
    if (trigger.is_belief() || trigger.is_test()) beliefs.Add(trigger.literal);
    ForEachStatement(plan.body, [&](const Statement& step) {
      if (step.prefix.find('+') != std::string_view::npos) beliefs.Add(step.formula);
    });
  });

  std::vector<Warning> warnings;
  const auto suspect = [&](const SourcePosition& where, std::string_view what, const Term& name,
                           std::string hint) {
    if (hint.empty()) return;
    warnings.push_back({where, fmt::format("{} '{}'", what, name.functor().name()), hint});
  };
  ForEachPlan(syntax.plans, [&](const PlanSyntax& plan) {
    const Term& event = plan.trigger.literal;
    if (plan.trigger.kind == Trigger::Kind::kAchieveFailed) {
      suspect(plan.position, "there is no other plan for the goal", event, goals.Correct(event));
    }
    ForEachStatement(plan.body, [&](const Statement& step) {
      if (step.prefix != "?") return;
      suspect(step.position, "nothing here adds the belief", step.formula,
              beliefs.Correct(step.formula));
    });
  });
  for (const auto& [call, position] : syntax.calls) {
    const std::size_t index = call.functor() == ".send"_sym ? 1 : 0;
    if ((index == 1 || call.functor() == ".broadcast"_sym) && call.arity() > index &&
        call[index].is_atom()) {
      suspect(position, "there is no standard performative", call[index],
              CorrectPerformative(call[index].functor().name()));
    }
  }
  return warnings;
}

}  // namespace tandem::agentspeak
