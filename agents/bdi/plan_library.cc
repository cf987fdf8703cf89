#include "agents/bdi/plan_library.h"

namespace tandem {

void PlanLibrary::Add(std::shared_ptr<const Plan> plan) {
  const Trigger& trigger = plan->trigger;
  by_kind_[static_cast<std::size_t>(trigger.kind)][Predicate::Of(trigger.literal)].push_back(
      {std::move(plan), ClauseTable::FirstArgumentKey(trigger.literal)});
}

std::span<const PlanLibrary::Entry> PlanLibrary::Candidates(const Trigger& event) const {
  const auto& plans = by_kind_[static_cast<std::size_t>(event.kind)];
  const auto found = plans.find(Predicate::Of(event.literal));
  return found == plans.end() ? std::span<const Entry>() : found->second;
}

}  // namespace tandem
