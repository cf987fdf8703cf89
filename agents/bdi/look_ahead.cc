#include "agents/bdi/look_ahead.h"

#include <algorithm>

#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

// Subgoals may recur or branch without end, and past this many they are taken to be possible.
constexpr int kMostSubgoals = 32;

// No term if it does not begin with one.
Term FirstSubgoal(const Plan& plan) {
  for (std::uint32_t step = 0; step < plan.body->size(); ++step) {
    const PlanBody::Site site = plan.body->Describe(step);
    if (site.prefix == "!") return site.formula;
    const bool prints = site.prefix.empty() && site.formula.is_literal() &&
                        site.formula.functor().name().starts_with(".print");
    if (!prints) break;
  }
  return {};
}

class Foresight {
 public:
  explicit Foresight(Reasoner& reasoner)
      : plans_(reasoner.plans()), solver_(reasoner.agent().beliefs()) {}

  bool CanBegin(const Option& option) {
    Bindings& bindings = solver_.bindings();
    const Base base = bindings.Allocate(option.values.size());
    const Term values = Rename(Term::List(option.values));
    std::uint32_t slot = 0;
    for (const Term& value : values.items()) {
      if (!bindings.Match(Term::Slot(slot++, "_"_sym), base, value)) return true;
    }
    return CanBegin(*option.plan, base);
  }

 private:
  bool CanBegin(const Plan& plan, Base base) {
    const Term subgoal = FirstSubgoal(plan);
    if (!subgoal || plan.subplans || ++subgoals_ > kMostSubgoals) return true;
    const Term goal = solver_.bindings().Instantiate(subgoal, base);
    if (!goal.is_literal()) return true;
    const Trigger event{Trigger::Kind::kAchieve, WithDefaultSource(goal)};
    const PlanLibrary::Family family = plans_.Candidates(event);
    return family &&
           family->Search(goal, [&](const auto& each) { return Applies(*each, event.literal); });
  }

  bool Applies(const Plan& plan, const Term& goal) {
    const Solver::Mark before = solver_.mark();
    Bindings& bindings = solver_.bindings();
    const Base base = bindings.Allocate(plan.variables.size());
    const bool applies = bindings.Match(plan.trigger.literal, base, goal) &&
                         (plan.admits == nullptr || plan.admits(bindings, base)) &&
                         (!plan.context || solver_.Prove(plan.context, base)) &&
                         CanBegin(plan, base);
    solver_.Undo(before);
    return applies;
  }

  const PlanLibrary& plans_;
  Solver solver_;
  int subgoals_ = 0;
};

// Subplans are not looked into.
bool HasSubplansInScope(const Intention* intention) {
  return intention != nullptr && !intention->frames().empty() &&
         intention->frames().back().scope != Frame::kNoFrame;
}

}  // namespace

void LookAhead(Reasoner& reasoner) {
  auto& choose = reasoner.choices().plan;
  choose = [&reasoner, earlier = choose](
               const Trigger& event,
               std::span<const Option> options) -> std::optional<std::size_t> {
    std::vector<Option> possible;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < options.size(); ++i) {
      if (!HasSubplansInScope(reasoner.running()) && !Foresight(reasoner).CanBegin(options[i]))
        continue;
      if (!earlier) return i;
      possible.push_back(options[i]);
      places.push_back(i);
    }
    const std::optional<std::size_t> chosen =
        possible.empty() ? std::nullopt : earlier(event, possible);
    return chosen ? std::optional(places.at(*chosen)) : std::nullopt;
  };
}

}  // namespace tandem
