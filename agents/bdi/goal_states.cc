#include "agents/bdi/goal_states.h"

#include <ranges>

#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem {

void GoalStates::Note(Intention* owner, const Trigger& event, std::string_view state,
                      const Term& reason) {
  if (!wanted() || !(event.is_goal() || event.is_failure())) return;
  Trigger noted{event.is_test() ? Trigger::Kind::kTestState : Trigger::Kind::kAchieveState,
                event.literal};
  if (!plans_.Candidates(noted)) return;
  const Term goal =
      owner != nullptr ? owner->solver().bindings().Show(event.literal, 0) : Rename(event.literal);
  const Term why = Literal("reason", reason ? Rename(reason) : Term::String(""));
  noted.literal = Annotated(goal, {Annotated(Literal("state", state), {why})});
  noted_.push_back(std::move(noted));
}

void GoalStates::Note(Intention& intention, std::string_view state, const Term& reason) {
  if (wanted() && !intention.frames().empty() && intention.top().event.is_goal()) {
    Note(&intention, intention.top().event, state, reason);
  }
}

void GoalStates::NoteEnd(Intention* owner, const Trigger& event, std::string_view state) {
  if (!state.empty()) Note(owner, event, state);
  Note(owner, event, "finished");
}

void GoalStates::NoteEnds(Intention& intention, std::string_view state) {
  if (!wanted()) return;
  for (const Frame& frame : intention.frames() | std::views::reverse) {
    if (frame.pursues_goal()) NoteEnd(&intention, frame.event, state);
  }
}

}  // namespace tandem
