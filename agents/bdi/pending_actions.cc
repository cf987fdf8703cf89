#include "agents/bdi/pending_actions.h"

#include "agents/bdi/intention.h"

namespace tandem {

Task<> CaptureOutcome(Task<Outcome> task, std::optional<Outcome>& outcome) {
  try {
    outcome = co_await task;
  } catch (const std::exception& error) {
    outcome = FailureFrom(error);
  }
}

PendingActions::Pending::Pending(Intention& intention, Task<Outcome> task)
    : intention(intention), fiber(CaptureOutcome(std::move(task), outcome)) {}

std::optional<Outcome> PendingActions::Start(Intention& intention, Task<Outcome> task, Time now) {
  actions_.try_emplace(intention.id(), intention, std::move(task));
  return Resume(intention, now);
}

std::optional<Outcome> PendingActions::Resume(const Intention& intention, Time now) {
  const Id id = intention.id();
  Pending& pending = actions_.at(id);
  Unindex(id, pending);
  pending.fiber.Resume(now);
  if (pending.fiber.done()) return std::move(actions_.extract(id).mapped().outcome);
  pending.due = pending.fiber.deadline();
  if (pending.due != kNever) deadlines_.emplace(pending.due, id);
  if (pending.fiber.has_condition()) with_conditions_.insert(id);
  return std::nullopt;
}

void PendingActions::Rouse(const Intention& intention, Time now) {
  const auto found = actions_.find(intention.id());
  if (found == actions_.end() || found->second.fiber.waiting_for() == nullptr) return;
  Time& due = found->second.due;
  deadlines_.erase({due, found->first});
  deadlines_.emplace(due = std::min(due, now), found->first);
}

void PendingActions::Cancel(const Intention& intention) {
  if (const auto cancelled = actions_.extract(intention.id())) {
    Unindex(intention.id(), cancelled.mapped());
  }
}

void PendingActions::Unindex(Id id, const Pending& pending) {
  deadlines_.erase({pending.due, id});
  with_conditions_.erase(id);
}

std::vector<Intention*> PendingActions::FindReady(Time now, bool test_conditions) const {
  std::vector<Intention*> ready;
  for (auto due = deadlines_.begin(); due != deadlines_.end() && due->first <= now; ++due) {
    ready.push_back(&actions_.at(due->second).intention);
  }
  if (!test_conditions) return ready;
  for (const Id id : with_conditions_) {
    const Pending& pending = actions_.at(id);
    if (pending.due > now && pending.fiber.IsReady(now)) {
      ready.push_back(&pending.intention);
    }
  }
  return ready;
}

const WaitReason* PendingActions::WaitingFor(const Intention& intention) const {
  const auto found = actions_.find(intention.id());
  return found == actions_.end() ? nullptr : found->second.fiber.waiting_for();
}

}  // namespace tandem
