#pragma once

#include <functional>
#include <string>
#include <vector>

#include "agents/runtime/behaviour.h"

namespace tandem {

/// A behaviour made of named states, which share its mailbox. It starts in the first one added.
///
/// A transition to a state that does not exist throws `std::logic_error` before any state runs, and
/// one that was not declared throws when it is taken.
class StateMachine : public Behaviour {
 public:
  /// What a state returns to end the machine.
  static constexpr std::string_view kEnd{};

  struct State {
    std::string name;
    std::vector<std::string> transitions;
    /// Gives the name of the next state, which must outlive the task, as a literal does.
    std::function<Task<std::string_view>()> body;
  };

  using Behaviour::Behaviour;

  /// Add every state before the machine's first turn.
  void AddState(State state);

  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  /// Null before the start and after the end.
  [[nodiscard]] const State* current() const { return current_; }

 private:
  Task<> Run() override;
  [[nodiscard]] const State& Find(std::string_view name) const;

  std::vector<State> states_;
  const State* current_ = nullptr;
};

}  // namespace tandem
