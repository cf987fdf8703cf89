#include "agents/bdi/desires.h"

#include <algorithm>
#include <ranges>

#include "agents/logic/open_literal.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

bool IsLike(const Term& goal, const Term& other) {
  const bool fits = goal.is_literal() ? goal.functor() == other.functor()
                                      : OpenLiteral::Of(goal).Admits(other.functor());
  return fits && CanUnify(goal, other);
}

bool IsLike(const Term& goal, const Trigger& event) {
  return event.kind == Trigger::Kind::kAchieve && IsLike(goal, event.literal);
}

auto FrameFor(const Term& goal) {
  return [&goal](const Frame& frame) { return !frame.borrowed && IsLike(goal, frame.event); };
}

Reasoner::EventTest EventFor(const Term& goal) {
  return [&goal](const Event& event) { return IsLike(goal, event.trigger); };
}

Term Shown(Intention* owner, const Term& literal) {
  return owner != nullptr ? owner->solver().bindings().Show(literal, 0) : Rename(literal);
}

void AddGoalsOf(Intention& intention, const Term& goal, std::vector<Desire>& found) {
  const Term& departed = intention.departed_goal();
  if (departed && IsLike(goal, departed))
    found.push_back({Shown(&intention, departed), intention.id(), intention.suspended()});
  for (const Frame& frame : intention.frames() | std::views::reverse) {
    if (FrameFor(goal)(frame))
      found.push_back(
          {Shown(&intention, frame.event.literal), intention.id(), intention.suspended()});
  }
}

// The running one first, as in Jason.
void AddIntended(Reasoner& reasoner, const Term& goal, bool even_suspended,
                 std::vector<Desire>& found) {
  if (reasoner.running() != nullptr) AddGoalsOf(*reasoner.running(), goal, found);
  for (Intention& intention : reasoner.intentions()) {
    if (&intention == reasoner.running() || (intention.suspended() && !even_suspended)) continue;
    AddGoalsOf(intention, goal, found);
  }
}

// Doing something to one intention may end another, whose memory may then be used again.
template <class Act>
void ForEach(const std::vector<Intention*>& intentions, Act act) {
  std::vector<std::uint64_t> ids;
  for (const Intention* intention : intentions) ids.push_back(intention->id());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Intention& intention = *intentions[i];
    if (intention.id() == ids[i] && intention.state() != Intention::State::kEnded) act(intention);
  }
}

}  // namespace

std::vector<Desire> FindIntended(Reasoner& reasoner, const Term& goal) {
  std::vector<Desire> found;
  AddIntended(reasoner, goal, /*even_suspended=*/false, found);
  return found;
}

std::vector<Desire> FindDesired(Reasoner& reasoner, const Term& goal) {
  std::vector<Desire> found;
  const auto consider = [&](const Event& event, bool is_held = false) {
    if (!IsLike(goal, event.trigger)) return;
    found.push_back({Shown(event.intention, event.trigger.literal),
                     event.intention != nullptr ? event.intention->id() : 0, is_held});
  };
  if (reasoner.selected() != nullptr) consider(*reasoner.selected());
  const Queue<Event>& events = reasoner.agenda().events();
  for (std::size_t i = 0; i < events.size(); ++i) consider(events[i]);
  for (const Event& event : reasoner.agenda().held_events()) consider(event, /*is_held=*/true);
  AddIntended(reasoner, goal, /*even_suspended=*/true, found);
  return found;
}

std::vector<Intention*> IntentionsFor(Reasoner& reasoner, const Term& goal) {
  std::vector<Intention*> found;
  for (Intention& intention : reasoner.intentions()) {
    if (std::ranges::any_of(intention.frames(), FrameFor(goal))) found.push_back(&intention);
  }
  return found;
}

void DropIntention(Reasoner& reasoner, const Term& goal) {
  ForEach(IntentionsFor(reasoner, goal), [&](Intention& intention) { reasoner.Drop(intention); });
}

void DropEvent(Reasoner& reasoner, const Term& goal) { reasoner.DropEvents(EventFor(goal)); }

void DropDesire(Reasoner& reasoner, const Term& goal) {
  DropEvent(reasoner, goal);
  DropIntention(reasoner, goal);
}

void DropAllIntentions(Reasoner& reasoner) {
  const auto is_spared = [&](const Intention* intention) {
    const Intention* running = reasoner.running();
    while (running != nullptr && running != intention) running = running->trunk();
    return running != nullptr;
  };
  reasoner.DropEvents([](const Event& event) { return event.intention != nullptr; });
  std::vector<Intention*> doomed;
  for (Intention& intention : reasoner.intentions()) {
    if (!is_spared(&intention)) doomed.push_back(&intention);
  }
  ForEach(doomed, [&](Intention& intention) { reasoner.Drop(intention); });
  reasoner.CancelPostsToCome();
}

void SettleGoal(Reasoner& reasoner, const Term& goal, const Outcome& outcome, std::uint64_t only) {
  ForEach(IntentionsFor(reasoner, goal), [&](Intention& intention) {
    if (only != 0 && intention.id() != only) return;
    const std::vector<Frame>& frames = intention.frames();
    const auto outermost = std::ranges::find_if(frames, FrameFor(goal));
    if (outermost != frames.end()) reasoner.Settle(intention, outermost - frames.begin(), outcome);
  });
  reasoner.SettleEvents(
      [&](const Event& event) {
        return (only == 0 || (event.intention != nullptr && event.intention->id() == only)) &&
               IsLike(goal, event.trigger);
      },
      outcome);
}

void SuspendGoal(Reasoner& reasoner, const Term& goal) {
  for (Intention* intention : IntentionsFor(reasoner, goal)) reasoner.Suspend(*intention);
  reasoner.SuspendEvents([&](const Event& event) {
    return IsLike(goal, event.trigger) &&
           (event.intention == nullptr || !event.intention->suspended());
  });
}

void ResumeGoal(Reasoner& reasoner, const Term& goal) {
  ForEach(IntentionsFor(reasoner, goal), [&](Intention& intention) { reasoner.Resume(intention); });
  reasoner.ResumeEvents(EventFor(goal));
}

}  // namespace tandem
