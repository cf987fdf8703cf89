#include "agents/bdi/desires.h"

#include <algorithm>
#include <ranges>

#include "agents/logic/variables.h"

namespace tandem {
namespace {

bool IsGoalLike(const Trigger& trigger, const Term& goal) {
  return trigger.kind == Trigger::Kind::kAchieve && CanUnify(goal, trigger.literal);
}

void DropIf(Reasoner& reasoner, const std::function<bool(const Intention&)>& doomed) {
  std::vector<Intention*> chosen;
  for (Intention& intention : reasoner.intentions()) {
    if (doomed(intention)) chosen.push_back(&intention);
  }
  for (Intention* intention : chosen) reasoner.Drop(*intention);
}

}  // namespace

std::vector<Term> IntendedGoals(Reasoner& reasoner) {
  std::vector<Term> goals;
  for (Intention& intention : reasoner.intentions()) {
    for (const Frame& frame : intention.frames() | std::views::reverse) {
      if (frame.event.kind != Trigger::Kind::kAchieve) continue;
      goals.push_back(intention.solver().bindings().Show(frame.event.literal, 0));
    }
  }
  return goals;
}

std::vector<Term> DesiredGoals(Reasoner& reasoner) {
  std::vector<Term> goals;
  for (const Reasoner::Event& event : reasoner.events()) {
    if (event.trigger.kind == Trigger::Kind::kAchieve)
      goals.push_back(Rename(event.trigger.literal));
  }
  std::ranges::move(IntendedGoals(reasoner), std::back_inserter(goals));
  return goals;
}

void DropIntention(Reasoner& reasoner, const Term& goal) {
  DropIf(reasoner, [&](const Intention& intention) {
    return std::ranges::any_of(intention.frames(),
                               [&](const Frame& frame) { return IsGoalLike(frame.event, goal); });
  });
}

void DropDesire(Reasoner& reasoner, const Term& goal) {
  reasoner.DropEvents([&](const Trigger& trigger) { return IsGoalLike(trigger, goal); });
  DropIntention(reasoner, goal);
}

void DropAllIntentions(Reasoner& reasoner) {
  DropIf(reasoner, [&](const Intention& intention) { return &intention != reasoner.running(); });
}

}  // namespace tandem
