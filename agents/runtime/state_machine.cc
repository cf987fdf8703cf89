#include "agents/runtime/state_machine.h"

#include <algorithm>

namespace tandem {

void StateMachine::AddState(State state) {
  if (current_ != nullptr) throw std::logic_error("a running state machine takes no new states");
  if (std::ranges::count(states_, state.name, &State::name) > 0) {
    throw std::logic_error("there are two states called '" + state.name + "'");
  }
  states_.push_back(std::move(state));
}

const StateMachine::State& StateMachine::Find(std::string_view name) const {
  const auto state = std::ranges::find(states_, name, &State::name);
  if (state == states_.end())
    throw std::logic_error("there is no state '" + std::string(name) + "'");
  return *state;
}

Task<> StateMachine::Run() {
  for (const State& state : states_) {
    for (const std::string& target : state.transitions) static_cast<void>(Find(target));
  }
  current_ = states_.data();
  while (current_ != nullptr) {
    const std::string_view next = co_await current_->body();
    if (next != kEnd && std::ranges::count(current_->transitions, next) == 0) {
      throw std::logic_error("no transition from '" + current_->name + "' to '" +
                             std::string(next) + "' was declared");
    }
    current_ = next == kEnd ? nullptr : &Find(next);
    co_await Yield();
  }
}

}  // namespace tandem
