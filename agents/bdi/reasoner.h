#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "agents/bdi/action.h"
#include "agents/bdi/agenda.h"
#include "agents/bdi/event_watchers.h"
#include "agents/bdi/goal_states.h"
#include "agents/bdi/pending_actions.h"
#include "agents/bdi/reasoner_observer.h"
#include "agents/bdi/situation.h"
#include "agents/bdi/speech_acts.h"
#include "agents/runtime/agent.h"

namespace tandem {

/// An agent's events and intentions, and the cycle that turns one into the other. The cycle is
/// Jason's: perceive, choose a plan for one event, then run one step of one intention.
class Reasoner final : private Builtins {
 public:
  using EventTest = std::function<bool(const Event&)>;

  /// Hears of every change to the agent's beliefs, whoever makes it.
  Reasoner(Agent& agent, const ActionTable* base_actions);
  ~Reasoner();
  Reasoner(const Reasoner&) = delete;
  Reasoner& operator=(const Reasoner&) = delete;

  [[nodiscard]] Agent& agent() const { return agent_; }
  [[nodiscard]] PlanLibrary& plans() { return plans_; }
  [[nodiscard]] ActionTable& actions() { return actions_; }
  [[nodiscard]] Choices& choices() { return choices_; }
  [[nodiscard]] SpeechActs& speech_acts() { return speech_acts_; }
  [[nodiscard]] const Agenda& agenda() const { return agenda_; }
  [[nodiscard]] std::list<Intention>& intentions() { return intentions_; }
  /// The one whose step is running or whose plan is being chosen, or null.
  [[nodiscard]] Intention* running() const { return running_; }
  /// The event whose plan is being chosen, or null.
  [[nodiscard]] const Event* selected() const { return selected_; }
  [[nodiscard]] const PendingActions& pending_actions() const { return pending_; }
  /// Kept whether or not anyone is watching, since it is often why a run has stalled.
  [[nodiscard]] const std::optional<Setback>& last_setback() const { return last_setback_; }
  /// Null unless the agent has an environment.
  [[nodiscard]] Situation* situation() const { return situation_.get(); }

  void set_situation(std::unique_ptr<Situation> situation) { situation_ = std::move(situation); }
  void set_observer(ReasonerObserver* observer);
  /// Whether every failure is explained in a warning, even one that a plan recovers from.
  void set_explains(bool explains);
  /// Whether `+belief` and `-belief` in a body start new intentions, as `++` and `--` do.
  void set_revises_apart(bool apart) { revises_apart_ = apart; }
  /// Takes the place of the warning about an intention that fails with no plan to recover.
  void set_on_lost(std::function<void(const std::string& why)> on_lost) {
    on_lost_ = std::move(on_lost);
  }
  /// What actions keep for this agent from one call to the next: one of each type.
  template <class State>
  [[nodiscard]] State& Kept() {
    static const char kKey = 0;
    std::shared_ptr<void>& kept = kept_[&kKey];
    if (!kept) kept = std::make_shared<State>();
    return *static_cast<State*>(kept.get());
  }

  // The cycle, in reasoner.cc.

  void RunCycle();
  /// Whether there is an event to handle or a step to run.
  [[nodiscard]] bool CanStep() const { return agenda_.has_work(); }
  /// Whether a cycle would do anything. This also looks again at what actions are waiting for.
  [[nodiscard]] bool HasWork() {
    Stir();
    return CanStep() || (has_goal_conditions_ && conditions_stale_) ||
           (awaits_anything() && IsAnythingDue());
  }
  /// Something outside may have happened that an action is waiting for.
  void Stir() { stirred_ = true; }
  /// When it will next have work, if nothing else happens.
  [[nodiscard]] Time next_deadline() const;
  /// Raises `+jag_sleeping` or `+jag_awaking`, if a plan asks and the agent has just become so.
  /// Says whether it did.
  bool NoteIdleness(bool idle) {
    return idle != asleep_ && plans_.Has(Trigger::Kind::kAdded) && ChangeIdleness(idle);
  }

  /// Raises an event that will start an intention of its own.
  void Post(Trigger trigger) { Enqueue({std::move(trigger)}); }
  /// The same after a delay, unless `CancelPostsToCome` is called first.
  void PostAfter(Duration delay, Trigger trigger);
  void CancelPostsToCome() { ++cancellations_; }
  /// Posts a goal, and calls `on_end` when it is achieved, fails or is dropped.
  Intention& Pursue(Trigger goal, Intention::Callback on_end);
  /// Calls `alarm` at the start of the first cycle after the delay.
  void SetAlarm(Duration delay, std::function<void()> alarm);
  /// When a rule is added, each watcher is given an event with no literal.
  [[nodiscard]] EventWatchers& watchers() { return event_watchers_; }
  /// Ends the wait of the intention's action, as if its time had run out.
  void Rouse(const Intention& intention);

  // For plan bodies, about the intention whose step is running.

  /// The intention waits while a plan for `trigger` runs on top of it.
  void PostWithin(Intention& intention, Trigger&& trigger) {
    Enqueue({std::move(trigger), &intention});
  }
  /// The same for the event, if any, that `change` raises by writing to the beliefs.
  template <std::invocable Change>
  void ReviseWithin(Intention& intention, Change&& change) {
    focus_ = revises_apart_ ? nullptr : &intention;
    change();
    focus_ = nullptr;
  }
  /// Removes every belief that matches. As in Jason, the events have no annotations.
  void Abolish(const Term& pattern);
  [[nodiscard]] bool HasCandidate(const Intention& intention, const Trigger& event) const {
    return choice_.HasCandidate(intention, event);
  }
  /// Runs the action that `pattern` names: one of the agent's own, or else its environment's.
  Outcome Act(Intention& intention, const Term& pattern);
  /// @param reason What `.suspended` is to say of the wait.
  Outcome Await(Intention& intention, Task<Outcome> task, Term reason);

  // In branches.cc.

  /// Runs the top frame's body from each of `starts` at once, each with its own copy of the
  /// variables, until all have come to `Join`, or one has. Their bindings are then kept.
  void Fork(Intention& intention, std::span<const std::uint32_t> starts, bool needs_all);
  void Join(Intention& branch);
  /// Takes on a copy of another agent's intention, unless that is waiting, or inside a loop.
  void Imitate(Intention& original);

  // In interventions.cc. What these do to the running intention waits for the end of its step.

  /// Ends an intention without running its failure plans, and cancels its action.
  void Drop(Intention& intention);
  /// Drops the events that `doomed` picks, with the intentions that wait for them.
  void DropEvents(const EventTest& doomed);
  /// Ends the plan of that frame, and those above it, as if it had come to that outcome.
  void Settle(Intention& intention, std::uint32_t frame, const Outcome& outcome);
  /// The same for goals that have no plan yet.
  void SettleEvents(const EventTest& chosen, const Outcome& outcome);
  void Suspend(Intention& intention);
  void Resume(Intention& intention);
  void SuspendEvents(const EventTest& chosen);
  void ResumeEvents(const EventTest& chosen);

 private:
  using State = Intention::State;

  [[nodiscard]] bool awaits_anything() const {
    return situation_ || !pending_.empty() || !alarms_.empty() || !states_.empty();
  }

  // In reasoner.cc.
  [[nodiscard]] bool IsAnythingDue() const;
  Intention& NewIntention();
  void Enqueue(Event&& event);
  void Announce(const Event& event);
  void Attend();
  bool ChangeIdleness(bool idle);
  void ResumeActions();
  bool Handle(Event& event);
  bool Choose(Intention& intention, const Event& event, bool only_subplans);
  bool React(const Event& event);
  bool IsAnswerable(const Trigger& event);
  bool EndChoice(Intention& intention, const Trigger& event, bool adopted);
  void GoWithoutPlan(Intention& intention, const Trigger& event, PlanChoice::Result result,
                     bool only_subplans);
  void RunStep(Intention& intention);
  void Conclude(Intention& intention, const Outcome& outcome);
  void ConcludeOtherwise(Intention& intention, const Outcome& outcome);
  Outcome ActInEnvironment(Intention& intention, const Term& pattern);
  void Proceed(Intention& intention);
  void End(Intention& intention, const Outcome& outcome);
  bool Prove(BuiltinCall& call) override;
  Term Evaluate(BuiltinCall& call) override;
  void OnNewRule() override;
  void Warn(const std::string& text) override { agent_.Warn(text); }

  // In recovery.cc.
  void FailStep(Intention& intention, Failure failure);
  void FailEvent(Intention& intention, const Trigger& event, Failure failure,
                 std::vector<Attempt> attempts = {});
  void Report(Intention& intention, Setback setback, bool has_frame);
  bool PostFailure(Intention& intention, const Trigger& goal, const Failure& failure,
                   std::uint32_t frame);
  void Escalate(Intention& intention, const Trigger& goal, const Failure& failure,
                std::uint32_t frames);
  void Lose(Intention& intention, const std::string& why, const Failure& failure);

  // In branches.cc.
  void OfferToSubplans(const Trigger& event);
  void CheckGoalConditions();
  void CutBranches(Intention& trunk);
  void Sever(Intention& branch);

  // In interventions.cc.
  void Interrupt(Intention& intention);
  void Enforce(Intention& intention, const Intention::Verdict& verdict);

  Agent& agent_;
  PlanLibrary plans_;
  Choices choices_;
  PlanChoice choice_{plans_, choices_};
  Agenda agenda_{choices_};
  GoalStates states_{plans_};
  ActionTable actions_;
  std::list<Intention> intentions_;
  std::list<Intention> spare_intentions_;  // Ended ones, whose memory is used again.
  std::multimap<Time, std::function<void()>> alarms_;
  std::map<const void*, std::shared_ptr<void>> kept_;
  std::unique_ptr<Situation> situation_;
  EventWatchers event_watchers_;
  SpeechActs speech_acts_{*this};
  PendingActions pending_;  // After all that its tasks may refer to.
  Subscription belief_changes_;

  Intention* running_ = nullptr;
  const Event* selected_ = nullptr;
  Intention* focus_ = nullptr;
  bool stirred_ = false;  // Whether a waiting action's condition may have come true.
  bool asleep_ = false;
  bool explains_ = false;
  bool revises_apart_ = false;
  bool abolishing_ = false;
  // Each is set when such a plan is adopted, and cleared when a search finds none left.
  bool has_goal_conditions_ = false;
  bool has_listening_subplans_ = false;
  bool conditions_stale_ = false;
  std::uint64_t intentions_made_ = 0;
  std::uint64_t cancellations_ = 0;
  std::optional<Setback> last_setback_;
  std::function<void(const std::string&)> on_lost_;
  ReasonerObserver* observer_ = nullptr;
};

}  // namespace tandem
