#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "agents/debugger/mind_probe.h"
#include "agents/debugger/tripwires.h"
#include "agents/debugger/workspace_probe.h"
#include "agents/environment/environment.h"
#include "agents/observation/probe.h"
#include "agents/runtime/observers.h"
#include "agents/runtime/scheduler.h"

namespace tandem::debugger {

/// Shows observers the minds of one process's agents, stops at their breakpoints, and makes their
/// edits. While nobody watches, it is hooked to nothing.
class Debugger final : public Probe, private AgentObserver, private ReasonerObserver {
 public:
  /// Blocks until the run may go on. Orders may be given to the debugger meanwhile.
  using Stop = std::function<void(const observed::Halt&)>;

  /// `scheduler` must outlive the debugger, and `publisher` the scheduler.
  Debugger(Scheduler& scheduler, Publisher& publisher, Stop stop)
      : scheduler_(scheduler), publisher_(publisher), stop_(std::move(stop)) {}
  ~Debugger() override { Detach(); }
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  /// The world that the agents live in, if any, to be shown too. It must outlive the debugger.
  void set_environment(const Environment* environment) { environment_ = environment; }

  void Obey(const observed::Order& order) override;
  void Flush() override;

 private:
  struct Watched {
    MindProbe probe;
    Subscription beliefs;
  };

  void Attach();
  void Detach();

  void OnSpawn(Agent& agent) override;
  void OnLeave(Agent& agent) override;
  void OnArrival(Agent& agent, const Message& message) override;
  void BeforeTurn(Behaviour& behaviour) override;
  void AfterTurn(Behaviour& behaviour) override;
  void AfterTurn(Agent& agent) override;

  void OnEvent(const Trigger& event, std::span<const Attempt> attempts,
               Intention* adopter) override;
  void BeforeStep(Intention& intention) override;
  void AfterStep(Intention& intention) override;
  void OnFailure(Intention& intention, const Setback& setback) override;

  void OnBelief(const Agent& agent, const BeliefChange& change);
  [[nodiscard]] Writer WriterOf(const Agent& agent, const Term& belief) const;
  [[nodiscard]] MindProbe& ProbeOf(const Agent& agent) { return watched_.at(agent.name()).probe; }
  // Call it last: the debugger may be detached by the time that it returns.
  void StopIfDue(const Agent& agent, const Tripwires::Verdict& halt = {});

  Scheduler& scheduler_;
  Publisher& publisher_;
  Stop stop_;
  bool attached_ = false;
  std::map<std::string, Watched> watched_;
  const Environment* environment_ = nullptr;
  std::optional<std::uint64_t> grid_shown_;  // The revision that observers have.
  WorkspaceProbe workspaces_;
  Tripwires tripwires_;
  Tripwires::Verdict deferred_;  // A belief changes in the middle of things, where none may stop.

  // What is running, from the outside in.
  bool editing_ = false;
  Behaviour* behaviour_ = nullptr;
  Reasoner* reasoner_ = nullptr;
  Intention* stepping_ = nullptr;
};

}  // namespace tandem::debugger
