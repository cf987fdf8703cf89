// The reasoning cycle.

#include "agents/bdi/reasoner.h"

#include <algorithm>

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

using Kind = Trigger::Kind;
using Result = PlanChoice::Result;

// In Jason's words, since failure plans print them.
Failure NoPlan(const Trigger& goal, Result result) {
  if (result == Result::kRefused) return {"no_option", "no option was chosen"};
  const std::string kind = result == Result::kNoneApplies ? "applicable" : "relevant";
  return {"no_" + kind, "Found a goal for which there is no " + kind +
                            " plan: " + std::string(PrefixOf(goal)) +
                            Abbreviate(goal.literal, Failure::kLongestQuote)};
}

}  // namespace

Reasoner::Reasoner(Agent& agent, const ActionTable* base_actions)
    : agent_(agent), actions_(base_actions) {
  if (agent.beliefs().builtins() != nullptr) {
    throw std::logic_error(agent.name() + " already has a BDI behaviour");
  }
  agent.beliefs().set_builtins(this);
  belief_changes_ = agent.beliefs().Listen([this](const BeliefChange& change) {
    Enqueue({{change.added ? Kind::kAdded : Kind::kRemoved,
              abolishing_ ? WithAnnotations(change.belief, {}) : change.belief},
             std::exchange(focus_, nullptr)});
  });
}

Reasoner::~Reasoner() { agent_.beliefs().set_builtins(nullptr); }

void Reasoner::set_observer(ReasonerObserver* observer) {
  observer_ = observer;
  choice_.set_shows_values(explains_ || observer_ != nullptr);
}

void Reasoner::set_explains(bool explains) {
  explains_ = explains;
  set_observer(observer_);
}

// It is compiled as one piece, with what is rare left out.
[[gnu::flatten]] void Reasoner::RunCycle() {
  if (awaits_anything()) Attend();
  // A change of belief that no plan answers costs no cycle.
  while (std::optional<Event> event = agenda_.TakeEvent()) {
    if (Handle(*event)) break;
  }
  if (has_goal_conditions_ && conditions_stale_) CheckGoalConditions();
  if (Intention* intention = agenda_.TakeIntention()) RunStep(*intention);
}

// To all that has come about since the last cycle.
[[gnu::noinline]] void Reasoner::Attend() {
  if (situation_ && situation_->has_news()) situation_->Perceive();
  while (!alarms_.empty() && alarms_.begin()->first <= agent_.now()) {
    alarms_.extract(alarms_.begin()).mapped()();
  }
  if (!pending_.empty()) {
    ResumeActions();
    // The step after an action must see what that did as it ended.
    if (situation_ && situation_->has_news()) situation_->Perceive();
  }
  for (Trigger& state : states_.Take()) {
    event_watchers_.Tell(state);
    agenda_.AddGoalState(std::move(state));
  }
}

bool Reasoner::IsAnythingDue() const {
  return !states_.empty() || (situation_ && situation_->has_news()) ||
         next_deadline() <= agent_.now() ||
         (!pending_.empty() && !pending_.FindReady(agent_.now(), true).empty());
}

Time Reasoner::next_deadline() const {
  return std::min(pending_.next_deadline(), alarms_.empty() ? kNever : alarms_.begin()->first);
}

bool Reasoner::ChangeIdleness(bool idle) {
  const auto asks = [this](Symbol name) { return plans_.Names(Kind::kAdded, {name, 0}); };
  if (!asks("jag_sleeping"_sym) && !asks("jag_awaking"_sym)) return false;
  asleep_ = idle;
  const Symbol name = idle ? "jag_sleeping"_sym : "jag_awaking"_sym;
  if (asks(name)) Post({Kind::kAdded, Term::Atom(name)});
  return asks(name);
}

void Reasoner::Enqueue(Event&& event) {
  stirred_ = conditions_stale_ = true;
  if (!event_watchers_.empty() || states_.wanted()) [[unlikely]]
    Announce(event);
  if (running_ == nullptr) agent_.Wake();
  if (event.intention != nullptr) {
    if (event.intention->state_ == State::kEnded) return;
    event.intention->state_ = State::kAwaitingPlan;
    if (event.intention->suspended_) [[unlikely]]
      return agenda_.Hold(std::move(event));
  }
  agenda_.Add(std::move(event));
}

[[gnu::noinline]] void Reasoner::Announce(const Event& event) {
  event_watchers_.Tell(event.trigger);
  if (states_.wanted() && event.trigger.is_goal()) {
    states_.Note(event.intention, event.trigger, "pending");
  }
}

void Reasoner::PostAfter(Duration delay, Trigger trigger) {
  SetAlarm(delay, [this, trigger = std::move(trigger), before = cancellations_] {
    if (cancellations_ == before) Post(trigger);
  });
}

void Reasoner::SetAlarm(Duration delay, std::function<void()> alarm) {
  alarms_.emplace(After(agent_.now(), delay), std::move(alarm));
  agent_.Wake();
}

Intention& Reasoner::Pursue(Trigger goal, Intention::Callback on_end) {
  Intention& intention = NewIntention();
  intention.goal_ = goal.literal;
  intention.on_end_ = std::move(on_end);
  PostWithin(intention, std::move(goal));
  agent_.Wake();
  return intention;
}

void Reasoner::Rouse(const Intention& intention) {
  pending_.Rouse(intention, agent_.now());
  agent_.Wake();
}

void Reasoner::OnNewRule() {
  event_watchers_.Tell({});
  stirred_ = conditions_stale_ = true;
}

[[gnu::noinline]] Intention& Reasoner::NewIntention() {
  if (spare_intentions_.empty()) spare_intentions_.emplace_back(agent_.beliefs());
  intentions_.splice(intentions_.end(), spare_intentions_, spare_intentions_.begin());
  Intention& intention = intentions_.back();
  intention.self_ = std::prev(intentions_.end());
  intention.id_ = ++intentions_made_;
  intention.state_ = State::kReady;
  return intention;
}

void Reasoner::ResumeActions() {
  for (Intention* intention : pending_.FindReady(agent_.now(), std::exchange(stirred_, false))) {
    // One that came earlier in this list may have ended its wait.
    if (pending_.WaitingFor(*intention) == nullptr) continue;
    running_ = intention;
    const std::optional<Outcome> outcome = pending_.Resume(*intention, agent_.now());
    if (outcome && intention->state_ != State::kEnded) {
      intention->state_ = State::kReady;
      if (*outcome && !intention->suspended_) states_.Note(*intention, "executing");
    }
    Conclude(*intention, outcome.value_or(true));
  }
}

// Says whether the event has taken up the cycle.
bool Reasoner::Handle(Event& event) {
  Intention* intention = event.intention;
  const bool matters = intention != nullptr || event.trigger.is_goal();
  if (!matters && !event.trigger.is_failure()) {
    if (React(event)) return true;
    if (!IsAnswerable(event.trigger)) return false;
  }
  return Choose(intention != nullptr ? *intention : NewIntention(), event, false) || matters;
}

// An intention that would begin and end within this cycle, unseen, need not be made. Says whether
// the event has been answered in that way.
[[gnu::noinline]] bool Reasoner::React(const Event& event) {
  if (observer_ != nullptr || choices_.plan || has_listening_subplans_ || has_goal_conditions_ ||
      !agenda_.is_clear() || !event.trigger.literal.is_ground()) {
    return false;
  }
  const PlanLibrary::Family* family = plans_.Filed(event.trigger);
  if (family == nullptr || (*family)->plans().empty() || !(*family)->plans().front()->is_reflex)
    return false;
  const std::shared_ptr<const Plan> plan = (*family)->plans().front();
  try {
    if (!plan->body->React(*this, event.trigger.literal)) return false;
    ++intentions_made_;
  } catch (const std::exception& error) {
    if (Intention& intention = NewIntention(); Choose(intention, event, false)) {
      agenda_.Unschedule(intention);
      Conclude(intention, FailureFrom(error));
    }
  }
  return true;
}

// Of an event that no intention waits for.
[[gnu::noinline]] bool Reasoner::IsAnswerable(const Trigger& event) {
  if (has_listening_subplans_ && event.is_belief()) OfferToSubplans(event);
  if (plans_.Candidates(event)) return true;
  if (observer_ != nullptr) observer_->OnEvent(event, {}, nullptr);
  return false;
}

// Says whether the intention has adopted a plan.
bool Reasoner::Choose(Intention& intention, const Event& event, bool only_subplans) {
  intention.state_ = State::kReady;
  running_ = &intention;
  selected_ = &event;
  Result result = Result::kNoneApplies;
  try {
    result = choice_.Adopt(intention, event.trigger, only_subplans);
  } catch (const std::exception& thrown) {
    intention.departed_goal_.Clear();
    if (EndChoice(intention, event.trigger, false)) {
      FailEvent(intention, event.trigger, {"bad_context", thrown.what()}, choice_.Explain());
    }
    return false;
  }
  const bool adopted = result == Result::kAdopted;
  if (!EndChoice(intention, event.trigger, adopted)) [[unlikely]]
    return adopted;
  if (!adopted) [[unlikely]] {
    GoWithoutPlan(intention, event.trigger, result, only_subplans);
    return false;
  }
  const Plan& plan = *intention.top().plan;
  if (plan.goal_condition) has_goal_conditions_ = conditions_stale_ = true;
  if (plan.subplans) has_listening_subplans_ = true;
  if (states_.wanted() && event.trigger.kind == Kind::kAchieve) [[unlikely]] {
    states_.Note(intention, "executing");
  }
  if (!intention.suspended_) agenda_.Schedule(intention);
  return true;
}

// Says whether the intention goes on: a context may have dropped it, or settled its goal.
inline bool Reasoner::EndChoice(Intention& intention, const Trigger& event, bool adopted) {
  selected_ = nullptr;
  if (observer_ != nullptr) [[unlikely]] {
    observer_->OnEvent(event, choice_.Explain(), adopted ? &intention : nullptr);
  }
  running_ = nullptr;
  if (intention.state_ != State::kEnded && !intention.verdict_) return true;
  ConcludeOtherwise(intention, true);
  return false;
}

[[gnu::noinline]] void Reasoner::GoWithoutPlan(Intention& intention, const Trigger& event,
                                               Result result, bool only_subplans) {
  if (event.is_failure() || (event.is_goal() && !speech_acts_.TakeOver(event))) {
    FailEvent(intention, event, NoPlan(event, result), choice_.Explain());
  } else if (intention.frames_.empty() || only_subplans) {
    if (intention.id_ == intentions_made_) --intentions_made_;  // It never was one.
    End(intention, true);
  } else if (!intention.suspended_) {
    agenda_.Schedule(intention);
  }
}

void Reasoner::RunStep(Intention& intention) {
  running_ = &intention;
  Frame& frame = intention.top();
  bool has_step = frame.next != Frame::kFinished;
  if (has_step) frame.step = frame.next;
  if (observer_ != nullptr && has_step) [[unlikely]] {
    observer_->BeforeStep(intention);
    has_step = !agent().stopping();  // The run may have been ended while a debugger held the step.
  }
  const Outcome outcome = [&]() -> Outcome {
    try {
      return has_step ? frame.plan->body->Step(*this, intention) : true;
    } catch (const std::exception& error) {
      focus_ = nullptr;
      return FailureFrom(error);
    }
  }();
  if (observer_ != nullptr && has_step) [[unlikely]]
    observer_->AfterStep(intention);
  Conclude(intention, outcome);
}

// What follows a step of the running intention, or the end of its action.
void Reasoner::Conclude(Intention& intention, const Outcome& outcome) {
  running_ = nullptr;
  if (!outcome || intention.state_ == State::kEnded || intention.verdict_ || intention.suspended_)
      [[unlikely]] {
    ConcludeOtherwise(intention, outcome);
  } else if (intention.state_ == State::kReady) {
    Proceed(intention);
  }
}

[[gnu::noinline]] void Reasoner::ConcludeOtherwise(Intention& intention, const Outcome& outcome) {
  if (intention.state_ == State::kEnded) {
    End(intention, Failure::Dropped());
  } else if (intention.verdict_) {
    Enforce(intention, *std::exchange(intention.verdict_, {}));
  } else if (intention.suspended_ && intention.state_ == State::kReady) {
    intention.held_outcome_ = outcome;
  } else if (!outcome) {
    FailStep(intention, outcome.failure());
  }
}

// Ends the plans that have no steps left, and puts the intention in line for its next.
void Reasoner::Proceed(Intention& intention) {
  std::vector<Frame>& frames = intention.frames_;
  while (!frames.empty() && frames.back().next == Frame::kFinished) {
    const Frame& frame = frames.back();
    if (frame.plan->goal_condition && !frame.borrowed) [[unlikely]] {
      intention.state_ = State::kAwaitingCondition;
      intention.reason_ = Term::Atom("wait_goal_condition"_sym);
      return states_.Note(intention, "waiting", intention.reason_);
    }
    if (states_.wanted() && !frame.borrowed) states_.NoteEnd(&intention, frame.event, "achieved");
    intention.Return();
  }
  if (frames.empty()) return End(intention, true);
  intention.state_ = State::kReady;
  if (!intention.suspended_) agenda_.Schedule(intention);
}

[[gnu::noinline]] void Reasoner::End(Intention& intention, const Outcome& outcome) {
  intention.state_ = State::kEnded;
  agenda_.EndAtomic(intention);
  if (!pending_.empty()) pending_.Cancel(intention);
  if (intention.fork_) CutBranches(intention);
  if (intention.trunk_ != nullptr) Sever(intention);
  Intention::Callback on_end;
  Term goal;
  if (intention.on_end_) {
    on_end.swap(intention.on_end_);
    goal = intention.solver_.bindings().Show(std::exchange(intention.goal_, {}), 0);
  }
  intention.frames_.clear();
  intention.loops_.clear();
  intention.solver_.Forget({});
  intention.suspended_ = false;
  intention.patron_ = 0;
  intention.failed_frame_ = Frame::kNoFrame;
  intention.verdict_.reset();
  intention.held_outcome_.reset();
  spare_intentions_.splice(spare_intentions_.begin(), intentions_, intention.self_);
  if (on_end) on_end(outcome, goal);
  stirred_ = conditions_stale_ = true;
}

void Reasoner::Abolish(const Term& pattern) {
  abolishing_ = true;
  const Cleanup restore([this] { abolishing_ = false; });
  agent_.beliefs().Abolish(pattern);
}

Outcome Reasoner::Act(Intention& intention, const Term& pattern) {
  if (const Action* action = actions_.Find(pattern.functor())) {
    return action->Run(ActionCall(*this, intention, pattern));
  }
  return ActInEnvironment(intention, pattern);
}

[[gnu::noinline]] Outcome Reasoner::ActInEnvironment(Intention& intention, const Term& pattern) {
  if (!situation_) {
    Failure failure("action_failed", "no environment configured!");
    failure.annotations = {Literal("noenv")};
    return failure;
  }
  const ActionCall call(*this, intention, pattern);
  return call.Await(situation_->Act(call));
}

Outcome Reasoner::Await(Intention& intention, Task<Outcome> task, Term reason) {
  const std::optional<Outcome> outcome = pending_.Start(intention, std::move(task), agent_.now());
  if (!outcome && intention.state_ == State::kReady) {
    intention.state_ = State::kAwaitingAction;
    intention.reason_ = std::move(reason);
    states_.Note(intention, "waiting", intention.reason_);
  }
  return outcome.value_or(true);
}

// As in Jason, a wrong argument makes only this literal false, and the search goes on.
bool Reasoner::Prove(BuiltinCall& call) {
  const Solver::Mark before = call.solver.mark();
  try {
    const Action* action = actions_.Find(call.pattern.functor());
    if (action == nullptr)
      throw ArgumentError("there is no action " + call.pattern.functor().name());
    return static_cast<bool>(action->Run(ActionCall(*this, call)));
  } catch (const ArgumentError& error) {
    call.solver.Undo(before);
    agent_.Warn(std::string(error.what()) + ", so it counts as false");
    return false;
  }
}

// As in Jason, a function with a wrong argument is left as it is written.
Term Reasoner::Evaluate(BuiltinCall& call) {
  const Function* function = actions_.FindFunction(Predicate::Of(call.pattern));
  try {
    return function != nullptr ? (*function)(ActionCall(*this, call)) : Term();
  } catch (const ArgumentError& error) {
    agent_.Warn(std::string(error.what()) + ", so it has no value");
    return {};
  }
}

}  // namespace tandem
