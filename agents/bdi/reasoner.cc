#include "agents/bdi/reasoner.h"

#include <algorithm>

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

using Kind = Trigger::Kind;
using State = Intention::State;

std::string Explain(const Trigger& goal, const Setback& setback) {
  const Failure& failure = setback.failure;
  std::string text = ToString(Trigger{goal.kind, WithAnnotations(goal.literal, {})}) +
                     " failed with no plan to recover: " + ToString(failure.error);
  if (failure.position.line > 0) text += " at " + ToString(failure.position);
  if (failure.code) text += " in " + ToString(failure.code);
  if (!failure.message.empty()) text += ": " + failure.message;
  for (const Attempt& attempt : setback.attempts) {
    if (!attempt.failed_part) continue;
    text += "; the plan at " + ToString(attempt.plan->position) + " needs " +
            ToString(attempt.failed_part);
  }
  return text;
}

Failure NoPlan(const Trigger& goal, bool any_relevant) {
  const std::string kind = any_relevant ? "applicable" : "relevant";
  Failure failure("no_" + kind, "there is no " + kind + " plan for " + ToString(goal));
  failure.code = goal.literal;
  return failure;
}

Failure Dropped() { return {"dropped", "the intention was dropped"}; }

}  // namespace

Reasoner::Reasoner(Agent& agent, const ActionTable* base_actions)
    : agent_(agent), actions_(base_actions) {
  if (agent.beliefs().builtins() != nullptr) {
    throw std::logic_error(agent.name() + " already has a BDI behaviour");
  }
  agent.beliefs().set_builtins(this);
  belief_changes_ = agent.beliefs().Listen([this](const BeliefChange& change) {
    Trigger trigger{change.added ? Kind::kAdded : Kind::kRemoved, change.belief};
    Intention* focus = std::exchange(focus_, nullptr);
    focus != nullptr ? PostWithin(*focus, std::move(trigger)) : Post(std::move(trigger));
  });
}

Reasoner::~Reasoner() { agent_.beliefs().set_builtins(nullptr); }

void Reasoner::RunCycle() {
  if (!pending_.empty()) ResumeActions();
  Deliberate();
  RunStep();
}

bool Reasoner::CanStep() const {
  return atomic_ != nullptr ? atomic_->state_ != State::kAwaitingAction
                            : !events_.empty() || !ready_.empty();
}

bool Reasoner::HasWork() {
  stirred_ = true;
  return CanStep() || !pending_.FindReady(agent_.now(), true).empty();
}

void Reasoner::Enqueue(Event event) {
  for (const auto& watcher : event_watchers_) watcher(event.trigger);
  stirred_ = true;
  if (event.intention != nullptr) event.intention->state_ = State::kAwaitingPlan;
  if (event.intention != nullptr && event.intention == atomic_) {
    events_.push_front(std::move(event));
  } else {
    events_.push_back(std::move(event));
  }
  agent_.Wake();
}

void Reasoner::Post(Trigger trigger) { Enqueue({std::move(trigger)}); }

void Reasoner::PostWithin(Intention& intention, Trigger trigger) {
  Enqueue({std::move(trigger), &intention});
}

void Reasoner::Pursue(Trigger goal, Intention::Callback on_end) {
  Intention& intention = NewIntention();
  intention.goal_ = goal.literal;
  intention.on_end_ = std::move(on_end);
  PostWithin(intention, std::move(goal));
}

Subscription Reasoner::WatchEvents(std::function<void(const Trigger&)> watcher) {
  return event_watchers_.Add(std::move(watcher));
}

Intention& Reasoner::NewIntention() {
  if (spare_intentions_.empty()) spare_intentions_.emplace_back(agent_.beliefs());
  intentions_.splice(intentions_.end(), spare_intentions_, spare_intentions_.begin());
  Intention& intention = intentions_.back();
  intention.self_ = std::prev(intentions_.end());
  intention.id_ = ++intentions_made_;
  return intention;
}

void Reasoner::ResumeActions() {
  for (Intention* intention : pending_.FindReady(agent_.now(), std::exchange(stirred_, false))) {
    // One that came earlier in this list may have dropped it.
    if (intention->state_ != State::kAwaitingAction) continue;
    running_ = intention;
    const std::optional<Outcome> outcome = pending_.Resume(*intention, agent_.now());
    if (outcome && intention->state_ != State::kEnded) intention->state_ = State::kReady;
    Conclude(*intention, outcome.value_or(true));
  }
}

// A change of belief that no plan answers costs no cycle.
void Reasoner::Deliberate() {
  if (atomic_ != nullptr && atomic_->state_ != State::kAwaitingPlan) return;
  for (bool handled = false; !handled && !events_.empty();) {
    Event event = std::move(events_.front());
    events_.pop_front();
    handled = Handle(std::move(event));
  }
}

bool Reasoner::Handle(Event event) {
  const Trigger& trigger = event.trigger;
  const auto candidates = plans_.Candidates(trigger);
  const bool matters = event.intention != nullptr || trigger.is_goal();
  if (candidates.empty() && !matters) {
    if (observer_ != nullptr) observer_->OnEvent(trigger, {}, nullptr);
    return false;
  }

  Intention& intention = event.intention != nullptr ? *event.intention : NewIntention();
  intention.state_ = State::kReady;
  running_ = &intention;
  const SourcePosition raised_at = intention.position();
  std::optional<Failure> failure;
  bool adopted = false;
  choice_.Reset(/*with_values=*/observer_ != nullptr);
  try {
    adopted = intention.Adopt(trigger, candidates, event.atomic, choice_);
    if (!adopted && trigger.is_goal()) failure = NoPlan(trigger, !candidates.empty());
  } catch (const std::exception& error) {
    failure = Failure("bad_context", error.what());
  }
  std::vector<Attempt> attempts;
  if (failure || observer_ != nullptr) attempts = choice_.Explain(candidates);
  if (observer_ != nullptr) observer_->OnEvent(trigger, attempts, adopted ? &intention : nullptr);
  running_ = nullptr;
  if (intention.state_ == State::kEnded) {
    End(intention, Dropped());
  } else if (failure) {
    failure->position = raised_at;
    Fail(intention, *failure, &trigger, std::move(attempts));
  } else if (!adopted && trigger.is_failure()) {
    agent_.Warn("no failure plan applies to " + ToString(trigger));
    End(intention, NoPlan(trigger, true));
  } else {
    Schedule(intention);
  }
  return adopted || matters;
}

void Reasoner::RunStep() {
  if (atomic_ != nullptr ? atomic_->state_ != State::kReady : ready_.empty()) return;
  Intention& intention = atomic_ != nullptr ? *atomic_ : *ready_.front();
  if (atomic_ == nullptr) ready_.pop_front();
  running_ = &intention;
  Frame& frame = intention.top();
  Outcome outcome = true;
  if (frame.next != Frame::kFinished) {
    frame.step = frame.next;
    if (observer_ != nullptr) observer_->BeforeStep(intention);
    try {
      // The run may have been ended while a debugger held this step.
      if (observer_ == nullptr || !agent().stopping())
        outcome = frame.plan->body->Step(*this, intention);
    } catch (const std::exception& error) {
      focus_ = nullptr;
      outcome = Failure("ia_failed", error.what());
    }
    if (observer_ != nullptr) observer_->AfterStep(intention);
  }
  Conclude(intention, outcome);
}

// What follows a step of the running intention, or the end of its action.
void Reasoner::Conclude(Intention& intention, const Outcome& outcome) {
  running_ = nullptr;
  if (intention.state_ == State::kEnded) {
    End(intention, Dropped());
  } else if (!outcome) {
    Fail(intention, outcome.failure());
  } else if (intention.state_ == State::kReady) {
    intention.PopFinished();
    Schedule(intention);
  }
}

void Reasoner::Schedule(Intention& intention) {
  if (intention.frames_.empty()) return End(intention, true);
  if (intention.atomic()) {
    atomic_ = &intention;
    return;
  }
  if (atomic_ == &intention) atomic_ = nullptr;
  ready_.push_back(&intention);
}

void Reasoner::Fail(Intention& intention, Failure failure, const Trigger* unplanned_goal,
                    std::vector<Attempt> attempts) {
  if (unplanned_goal == nullptr) {
    const PlanBody::Site site = intention.Describe(intention.top());
    failure.code = site.formula;
    failure.position = site.position;
  }
  const Trigger& goal = unplanned_goal != nullptr ? *unplanned_goal : intention.top().event;
  const Term shown = intention.solver().bindings().Show(goal.literal, 0);
  last_setback_ = {agent_.now(), {goal.kind, shown}, failure, std::move(attempts)};
  if (observer_ != nullptr) {
    running_ = &intention;
    observer_->OnFailure(intention, *last_setback_);
    running_ = nullptr;
  }

  const bool atomic = intention.atomic();
  Trigger outermost = unplanned_goal != nullptr ? *unplanned_goal : intention.PopFailed();
  while (!PostFailure(intention, outermost, failure, atomic)) {
    if (intention.frames_.empty()) {
      if (!intention.on_end_) agent_.Warn(Explain(outermost, *last_setback_));
      return End(intention, failure);
    }
    outermost = intention.PopFailed();
  }
}

// Whether `goal` has a failure plan to go to.
bool Reasoner::PostFailure(Intention& intention, const Trigger& goal, const Failure& failure,
                           bool atomic) {
  if (!goal.is_goal()) return false;
  const Kind kind = goal.kind == Kind::kAchieve ? Kind::kAchieveFailed : Kind::kTestFailed;
  Trigger event{kind, WithFailure(goal.literal, failure)};
  const auto is_relevant = [&](const PlanLibrary::Entry& candidate) {
    Solver& solver = intention.solver();
    const Solver::Mark before = solver.mark();
    const Base base = solver.bindings().Allocate(candidate.plan->variables.size());
    const bool matches =
        solver.bindings().Match(candidate.plan->trigger.literal, base, event.literal);
    solver.Undo(before);
    return matches;
  };
  if (std::ranges::none_of(plans_.Candidates(event), is_relevant)) return false;
  Enqueue({std::move(event), &intention, atomic});
  return true;
}

void Reasoner::End(Intention& intention, const Outcome& outcome) {
  intention.state_ = State::kEnded;
  if (atomic_ == &intention) atomic_ = nullptr;
  pending_.Cancel(intention);
  const Intention::Callback on_end = std::exchange(intention.on_end_, nullptr);
  const Term goal = intention.solver_.bindings().Show(std::exchange(intention.goal_, {}), 0);
  intention.frames_.clear();
  intention.solver_.Forget({});
  spare_intentions_.splice(spare_intentions_.end(), intentions_, intention.self_);
  if (on_end) on_end(outcome, goal);
  stirred_ = true;
}

void Reasoner::Drop(Intention& intention) {
  const State state = std::exchange(intention.state_, State::kEnded);
  if (state == State::kEnded) return;
  if (state == State::kReady) std::erase(ready_, &intention);
  if (state == State::kAwaitingPlan) {
    std::erase_if(events_, [&](const Event& event) { return event.intention == &intention; });
  }
  // The running intention is still in use, and ends when its step does.
  if (&intention != running_) End(intention, Dropped());
}

void Reasoner::DropEvents(const std::function<bool(const Trigger&)>& doomed) {
  std::vector<Intention*> waiting;
  std::erase_if(events_, [&](const Event& event) {
    if (!doomed(event.trigger)) return false;
    if (event.intention != nullptr) waiting.push_back(event.intention);
    return true;
  });
  for (Intention* intention : waiting) Drop(*intention);
}

const Action& Reasoner::FindAction(const Term& pattern) const {
  const Action* action = actions_.Find(pattern.functor());
  if (action == nullptr || !action->Takes(pattern.arity())) {
    throw LogicError("there is no action " + pattern.functor().name() + " with " +
                     std::to_string(pattern.arity()) + " arguments");
  }
  return *action;
}

Outcome Reasoner::Act(Intention& intention, const Term& pattern) {
  return FindAction(pattern).run(ActionCall(*this, intention, pattern));
}

Outcome Reasoner::Await(Intention& intention, Task<Outcome> task) {
  const std::optional<Outcome> outcome = pending_.Start(intention, std::move(task), agent_.now());
  if (!outcome && intention.state_ == State::kReady) intention.state_ = State::kAwaitingAction;
  return outcome.value_or(true);
}

// As in Jason, a wrong argument makes only this literal false, and the search goes on.
bool Reasoner::Prove(BuiltinCall& call) {
  const Solver::Mark before = call.solver.mark();
  try {
    return static_cast<bool>(FindAction(call.pattern).run(ActionCall(*this, call)));
  } catch (const ArgumentError& error) {
    call.solver.Undo(before);
    agent_.Warn(std::string(error.what()) + ", so it counts as false");
    return false;
  }
}

Term Reasoner::Evaluate(BuiltinCall& call) {
  const Function* function = actions_.FindFunction(Predicate::Of(call.pattern));
  return function != nullptr ? (*function)(ActionCall(*this, call)) : Term();
}

}  // namespace tandem
