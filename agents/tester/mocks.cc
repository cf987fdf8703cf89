#include "agents/tester/mocks.h"

#include <unordered_set>

#include "agents/logic/annotations.h"

namespace tandem::tester {
namespace {

// The action that a goal or a trigger `mock(Action)` is about, or null.
const Term* Mocked(const Trigger& event) {
  const Term& goal = event.literal;
  const bool is_mock = event.kind == Trigger::Kind::kAchieve && goal.is_literal() &&
                       Predicate::Of(goal) == Predicate{"mock"_sym, 1} && goal[0].is_literal();
  return is_mock ? &goal[0] : nullptr;
}

Outcome Divert(const std::optional<Action>& real, const ActionCall& call) {
  const Symbol name = call.pattern().functor();
  const Term* under_way = call.is_step() ? Mocked(call.intention().top().event) : nullptr;
  if (!call.is_step() || (under_way != nullptr && under_way->functor() == name)) {
    if (!real) throw ArgumentError("there is no real " + name.name() + " to call here");
    return real->Run(call);
  }
  const Term goal = WithDefaultSource(Literal("mock", call.ValueOf(call.pattern())));
  call.reasoner().PostWithin(call.intention(), {Trigger::Kind::kAchieve, goal});
  return true;
}

}  // namespace

void InstallMocks(Reasoner& reasoner) {
  std::unordered_set<Symbol> names;
  for (const auto& plan : reasoner.plans().all()) {
    const Term* action = Mocked(plan->trigger);
    if (action == nullptr || !names.insert(action->functor()).second) continue;
    const Action* real = reasoner.actions().Find(action->functor());
    reasoner.actions().Add(
        action->functor().name(),
        {0, Action::kAnyNumber,
         std::bind_front(Divert, real != nullptr ? std::optional(*real) : std::nullopt)});
  }
}

}  // namespace tandem::tester
