// What can be done to an intention from outside: dropping, settling, suspending and resuming.

#include "agents/bdi/reasoner.h"

namespace tandem {

// Takes the intention out of whatever it waits for.
void Reasoner::Interrupt(Intention& intention) {
  agenda_.Unschedule(intention);
  if (intention.state_ == State::kAwaitingPlan) {
    agenda_.Extract([&](const Event& event) { return event.intention == &intention; });
  }
  pending_.Cancel(intention);
  if (intention.fork_) CutBranches(intention);
  intention.failed_frame_ = Frame::kNoFrame;
  intention.held_outcome_.reset();
  intention.state_ = State::kReady;
}

void Reasoner::Drop(Intention& intention) {
  if (intention.state_ == State::kEnded) return;
  states_.NoteEnds(intention, "dropped");
  if (intention.state_ == State::kReady && &intention != running_) agenda_.Unschedule(intention);
  if (intention.state_ == State::kAwaitingPlan) {
    agenda_.Extract([&](const Event& event) { return event.intention == &intention; });
  }
  intention.state_ = State::kEnded;
  if (&intention != running_) End(intention, Failure::Dropped());
  agent_.Wake();
}

void Reasoner::DropEvents(const EventTest& doomed) {
  const std::vector<Event> events = agenda_.Extract(doomed);
  // Their events are gone already, which spares each a search for its own.
  for (const Event& event : events) {
    if (event.intention != nullptr) event.intention->state_ = State::kAwaitingAction;
  }
  for (const Event& event : events) {
    if (event.intention != nullptr) Drop(*event.intention);
  }
}

void Reasoner::Settle(Intention& intention, std::uint32_t frame, const Outcome& outcome) {
  if (intention.state_ == State::kEnded) return;
  if (&intention != running_) return Enforce(intention, {frame, outcome});
  if (!intention.verdict_ || frame < intention.verdict_->frame) {
    intention.verdict_ = {frame, outcome};
  }
}

void Reasoner::Enforce(Intention& intention, const Intention::Verdict& verdict) {
  Interrupt(intention);
  intention.suspended_ = false;
  const Frame& frame = intention.frames_[verdict.frame];
  const Trigger event = frame.event;
  if (verdict.outcome) {
    states_.NoteEnd(&intention, event, "achieved");
    intention.Return(verdict.frame);
    Proceed(intention);
  } else {
    intention.solver_.bindings().UnbindVariables(frame.bound);
    intention.Return(verdict.frame);
    if (!intention.atomic()) agenda_.EndAtomic(intention);
    FailEvent(intention, event, verdict.outcome.failure());
  }
  agent_.Wake();
}

void Reasoner::SettleEvents(const EventTest& chosen, const Outcome& outcome) {
  // One at a time, because settling one may cut the branch that waits for another.
  while (true) {
    bool found = false;
    const std::vector<Event> events =
        agenda_.Extract([&](const Event& event) { return !found && (found = chosen(event)); });
    if (events.empty()) return;
    const auto& [goal, waiter] = events.front();
    if (outcome) states_.NoteEnd(waiter, goal, "achieved");
    if (outcome && waiter == nullptr) continue;
    Intention& intention = waiter != nullptr ? *waiter : NewIntention();
    intention.suspended_ = false;
    outcome ? Proceed(intention) : FailEvent(intention, goal, outcome.failure());
  }
}

void Reasoner::Suspend(Intention& intention) {
  if (intention.state_ == State::kEnded || std::exchange(intention.suspended_, true)) return;
  states_.Note(intention, "suspended", Literal("suspend_ia"));
  if (intention.state_ != State::kAwaitingAction) intention.reason_ = Literal("suspend_ia");
  if (intention.state_ == State::kReady) agenda_.Unschedule(intention);
  if (intention.state_ == State::kAwaitingPlan) {
    for (Event& event :
         agenda_.Extract([&](const Event& e) { return e.intention == &intention; })) {
      agenda_.Hold(std::move(event));
    }
  }
  if (!intention.fork_) return;
  for (Intention* branch : intention.fork_->branches) Suspend(*branch);
}

void Reasoner::Resume(Intention& intention) {
  if (!std::exchange(intention.suspended_, false)) return;
  agent_.Wake();
  states_.Note(intention, "resumed", Literal("resume_ia"));
  if (intention.state_ == State::kAwaitingPlan) {
    for (Event& event :
         agenda_.Release([&](const Event& e) { return e.intention == &intention; })) {
      agenda_.Add(std::move(event));
    }
  } else if (intention.state_ == State::kAwaitingBranches) {
    // A copy, because a branch that failed while it was suspended cuts the others.
    for (Intention* branch : std::vector(intention.fork_->branches)) Resume(*branch);
  } else if (intention.state_ != State::kReady) {
    states_.Note(intention, "waiting", intention.reason_);
  } else if (&intention != running_) {
    const Outcome outcome = std::exchange(intention.held_outcome_, {}).value_or(true);
    if (!outcome) return FailStep(intention, outcome.failure());
    states_.Note(intention, "executing");
    agenda_.Schedule(intention);
  }
}

void Reasoner::SuspendEvents(const EventTest& chosen) {
  for (Event& event : agenda_.Extract(chosen)) {
    states_.Note(event.intention, event.trigger, "suspended", Literal("suspend_ia"));
    if (event.intention != nullptr) {
      event.intention->suspended_ = true;
      event.intention->reason_ = Literal("suspend_ia");
    }
    agenda_.Hold(std::move(event));
  }
}

void Reasoner::ResumeEvents(const EventTest& chosen) {
  for (Event& event : agenda_.Release(chosen)) {
    states_.Note(event.intention, event.trigger, "resumed", Literal("resume_ia"));
    if (event.intention != nullptr) event.intention->suspended_ = false;
    Enqueue(std::move(event));
  }
  agent_.Wake();
}

}  // namespace tandem
