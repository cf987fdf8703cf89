#include "agents/bdi/intention.h"

#include <optional>

namespace tandem {

bool Intention::Adopt(const Trigger& event, std::span<const PlanLibrary::Entry> candidates,
                      bool atomic, PlanChoice& choice) {
  if (frames_.size() == kMaxDepth) {
    throw LogicError("goals nest more than " + std::to_string(kMaxDepth) + " deep");
  }
  std::optional<Solver::Mark> inherited;
  if (IsTailCall(event)) {
    inherited = top().on_return;
    solver_.Forget(*inherited);
    frames_.pop_back();
  }
  const Solver::Mark on_failure = solver_.mark();
  solver_.bindings().Remember(event.literal);
  const Solver::Mark start = solver_.mark();

  const ClauseTable::Key key = ClauseTable::FirstArgumentKey(event.literal);
  for (const PlanLibrary::Entry& candidate : candidates) {
    if (key && candidate.key && key != candidate.key) continue;
    const Plan& plan = *candidate.plan;
    const Base base = solver_.bindings().Allocate(plan.variables.size());
    if (choice.Applies(solver_, plan, base, event.literal)) {
      frames_.push_back({candidate.plan, event, base, atomic || plan.atomic || this->atomic(),
                         on_failure, inherited.value_or(start)});
      return true;
    }
    solver_.Undo(start);
  }
  solver_.Undo(on_failure);
  return false;
}

// Only a goal that calls itself is dropped early: any other may have failure plans of its own.
bool Intention::IsTailCall(const Trigger& event) const {
  if (frames_.empty() || !event.is_goal()) return false;
  const Frame& caller = frames_.back();
  return caller.next == Frame::kFinished && caller.event.kind == event.kind &&
         Predicate::Of(caller.event.literal) == Predicate::Of(event.literal);
}

void Intention::PopFinished() {
  while (!frames_.empty() && top().next == Frame::kFinished) {
    solver_.Forget(top().on_return);
    frames_.pop_back();
  }
}

Trigger Intention::PopFailed() {
  solver_.Undo(top().on_failure);
  Trigger event = std::move(top().event);
  frames_.pop_back();
  return event;
}

SourcePosition Intention::position() const {
  if (frames_.empty()) return {};
  return frames_.back().plan->body->Describe(frames_.back().step).position;
}

PlanBody::Site Intention::Describe(const Frame& frame) {
  PlanBody::Site site = frame.plan->body->Describe(frame.step);
  if (site.formula) site.formula = solver_.bindings().Show(site.formula, frame.base);
  return site;
}

}  // namespace tandem
