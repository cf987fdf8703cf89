#pragma once

#include <string_view>
#include <vector>

#include "agents/bdi/agenda.h"

namespace tandem {

/// Raises `^!goal[state(S)[reason(R)]]` as goals move through their lives, for the agent's plans
/// that ask. Each event is held back until the next cycle begins, as in Jason.
class GoalStates {
 public:
  explicit GoalStates(const PlanLibrary& plans) : plans_(plans) {}

  /// If not, nothing need be noted.
  [[nodiscard]] bool wanted() const {
    return plans_.Has(Trigger::Kind::kAchieveState) || plans_.Has(Trigger::Kind::kTestState);
  }
  [[nodiscard]] bool empty() const { return noted_.empty(); }

  /// Does nothing unless `event` is a goal or its failure.
  /// @param owner The intention whose variables the event has, or null.
  void Note(Intention* owner, const Trigger& event, std::string_view state,
            const Term& reason = {});
  /// The same for the goal that `intention` is working on.
  void Note(Intention& intention, std::string_view state, const Term& reason = {});
  /// `state`, unless that is empty, and then `finished`.
  void NoteEnd(Intention* owner, const Trigger& event, std::string_view state);
  /// The same for each goal in `intention`, innermost first.
  void NoteEnds(Intention& intention, std::string_view state);

  [[nodiscard]] std::vector<Trigger> Take() { return std::exchange(noted_, {}); }

 private:
  const PlanLibrary& plans_;
  std::vector<Trigger> noted_;
};

}  // namespace tandem
