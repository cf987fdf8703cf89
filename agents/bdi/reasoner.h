#pragma once

#include <deque>
#include <functional>
#include <list>

#include "agents/bdi/action.h"
#include "agents/bdi/intention.h"
#include "agents/bdi/pending_actions.h"
#include "agents/bdi/reasoner_observer.h"
#include "agents/bdi/speech_acts.h"
#include "agents/runtime/agent.h"

namespace tandem {

/// An agent's events and intentions, and the cycle that turns one into the other. The cycle is
/// Jason's: choose a plan for one event, then run one step of one intention.
class Reasoner final : private Builtins {
 public:
  struct Event {
    Trigger trigger;
    Intention* intention = nullptr;  ///< The one that waits for it, if any.
    bool atomic = false;
  };

  /// Hears of every change to the agent's beliefs, whoever makes it.
  Reasoner(Agent& agent, const ActionTable* base_actions);
  ~Reasoner();
  Reasoner(const Reasoner&) = delete;
  Reasoner& operator=(const Reasoner&) = delete;

  [[nodiscard]] Agent& agent() const { return agent_; }
  [[nodiscard]] PlanLibrary& plans() { return plans_; }
  [[nodiscard]] ActionTable& actions() { return actions_; }
  [[nodiscard]] const std::deque<Event>& events() const { return events_; }
  [[nodiscard]] std::list<Intention>& intentions() { return intentions_; }
  /// The one whose step is running, or null.
  [[nodiscard]] const Intention* running() const { return running_; }
  [[nodiscard]] const PendingActions& pending_actions() const { return pending_; }
  [[nodiscard]] SpeechActs& speech_acts() { return speech_acts_; }
  /// Kept whether or not anyone is watching, since it is often why a run has stalled.
  [[nodiscard]] const std::optional<Setback>& last_setback() const { return last_setback_; }
  void set_observer(ReasonerObserver* observer) { observer_ = observer; }

  void RunCycle();
  /// Whether there is an event to handle or a step to run.
  [[nodiscard]] bool CanStep() const;
  /// Whether a cycle would do anything. This also looks again at what actions are waiting for.
  [[nodiscard]] bool HasWork();

  /// Raises an event that will start an intention of its own.
  void Post(Trigger trigger);
  /// The same for a goal, and calls `on_end` when it is achieved, fails or is dropped.
  void Pursue(Trigger goal, Intention::Callback on_end);
  Subscription WatchEvents(std::function<void(const Trigger&)> watcher);

  /// Ends an intention without running its failure plans, and cancels its action.
  void Drop(Intention& intention);
  /// Drops the events that `doomed` picks, with the intentions that wait for them.
  void DropEvents(const std::function<bool(const Trigger&)>& doomed);

  // For plan bodies, about the intention whose step is running.

  /// The intention waits while a plan for `trigger` runs on top of it.
  void PostWithin(Intention& intention, Trigger trigger);
  /// The same for the event, if any, that `change` raises by writing to the beliefs.
  template <std::invocable Change>
  void ReviseWithin(Intention& intention, Change&& change) {
    focus_ = &intention;
    change();
    focus_ = nullptr;
  }
  /// Runs the action that `pattern` names.
  Outcome Act(Intention& intention, const Term& pattern);
  Outcome Await(Intention& intention, Task<Outcome> task);

 private:
  Intention& NewIntention();
  void ResumeActions();
  void Deliberate();
  bool Handle(Event event);
  void RunStep();
  void Conclude(Intention& intention, const Outcome& outcome);
  void Schedule(Intention& intention);
  void Fail(Intention& intention, Failure failure, const Trigger* unplanned_goal = nullptr,
            std::vector<Attempt> attempts = {});
  bool PostFailure(Intention& intention, const Trigger& goal, const Failure& failure, bool atomic);
  void End(Intention& intention, const Outcome& outcome);
  void Enqueue(Event event);
  const Action& FindAction(const Term& pattern) const;

  bool Prove(BuiltinCall& call) override;
  Term Evaluate(BuiltinCall& call) override;

  Agent& agent_;
  PlanLibrary plans_;
  PlanChoice choice_;
  ActionTable actions_;
  std::deque<Event> events_;
  std::list<Intention> intentions_;
  std::list<Intention> spare_intentions_;  // Ended ones, whose memory is used again.
  std::deque<Intention*> ready_;
  Listeners<std::function<void(const Trigger&)>> event_watchers_;
  SpeechActs speech_acts_{*this};
  PendingActions pending_;  // After all that its tasks may refer to.
  Subscription belief_changes_;

  Intention* running_ = nullptr;
  Intention* atomic_ = nullptr;  // Runs alone, and is not in `ready_`.
  Intention* focus_ = nullptr;
  bool stirred_ = false;  // Whether a waiting action's condition may have come true.
  std::uint64_t intentions_made_ = 0;
  std::optional<Setback> last_setback_;
  ReasonerObserver* observer_ = nullptr;
};

}  // namespace tandem
