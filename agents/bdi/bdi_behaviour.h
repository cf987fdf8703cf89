#pragma once

#include <optional>

#include "agents/bdi/reasoner.h"
#include "agents/bdi/typed_action.h"

namespace tandem {

/// Deliberation, as a behaviour like the others. It works on the agent's own beliefs, and accepts
/// every message unless it is given a narrower template. An agent has at most one at a time.
///
/// While it is paused, events and mail wait, and none is lost.
class BdiBehaviour final : public Behaviour {
 public:
  /// @param actions Those that plans have from the start, such as `agentspeak::StandardActions()`.
  explicit BdiBehaviour(Agent& agent, const ActionTable* actions = nullptr);

  /// That of `agent`, or null if it has none.
  [[nodiscard]] static BdiBehaviour* Of(const Agent& agent);

  /// Adds a program's beliefs, rules and plans, and posts its goals.
  void Load(const Program& program);
  /// Replaces all plans and rules by those of `program`. Beliefs stay, and so do intentions, which
  /// finish the plans that they have begun.
  void Reload(const Program& program);

  /// Posts `!goal` as a new intention.
  void AddGoal(const Term& goal);
  /// The same, for another behaviour to await the outcome.
  Task<Outcome> Achieve(Term goal);

  void AddPlan(std::shared_ptr<const Plan> plan) { reasoner().plans().Add(std::move(plan)); }

  /// `AddAction(".beep", [](double hertz) { ... })`, as `TypedAction` describes.
  template <class Callable>
  void AddAction(std::string_view name, Callable action) {
    reasoner().actions().Add(name, TypedAction(std::move(action)));
  }

  /// `AddFunction("geo.hypot", [](double x, double y) { ... })`, whose parameters are likewise.
  template <class Callable>
  void AddFunction(std::string_view name, Callable function) {
    AddTypedFunction(reasoner().actions(), name, std::move(function));
  }

  /// How it chooses among events, plans, intentions and messages.
  [[nodiscard]] Choices& choices() { return reasoner().choices(); }
  /// With 1, the agents of a process move in lockstep.
  void set_cycles_per_turn(int cycles) { cycles_per_turn_ = cycles; }

  /// @throws std::bad_optional_access once the behaviour has ended.
  [[nodiscard]] Reasoner& reasoner() { return reasoner_.value(); }

 private:
  Task<> Run() override;
  void OnEnd() override;
  void AddPlansAndFunctions(const Program& program);
  bool HasWork();
  bool RunCycles();

  std::optional<Reasoner> reasoner_;
  // How it chose plans before a program brought its own way, which goes with that program's rules.
  std::optional<decltype(Choices::plan)> displaced_chooser_;
  // Enough that changing behaviour costs little, and few enough that no other behaviour notices.
  int cycles_per_turn_ = 16;
};

}  // namespace tandem
