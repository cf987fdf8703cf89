#include "agents/bdi/agenda.h"

#include <algorithm>

namespace tandem {
namespace {

using State = Intention::State;

std::size_t Checked(std::size_t index, std::size_t size) {
  if (index >= size) throw std::out_of_range("one of an agent's Choices gave no valid index");
  return index;
}

}  // namespace

bool Agenda::Serves(const Intention* intention) const {
  while (intention != nullptr && intention != atomic_) intention = intention->trunk();
  return intention != nullptr;
}

bool Agenda::HasAtomicWork() const {
  if (atomic_is_ready_ || ChooseEvent() < events_.size()) return true;
  return atomic_->state() == State::kAwaitingBranches &&
         ready_.Find([this](const Intention* other) { return Serves(other); }) < ready_.size();
}

std::size_t Agenda::ChooseEvent() const {
  if (atomic_ == nullptr) return Checked(choices_.event(events_), events_.size());
  const State state = atomic_->state();
  if (state != State::kAwaitingPlan && state != State::kAwaitingBranches) return events_.size();
  return events_.Find([this](const Event& event) { return Serves(event.intention); });
}

void Agenda::Hold(Event&& event) { held_.push_back(std::move(event)); }

void Agenda::AddWhileAtomic(Event&& event) {
  if (event.intention != atomic_) return events_.PushBack(std::move(event));
  events_.Insert(0, std::move(event));
}

void Agenda::AddGoalState(Trigger state) {
  const std::size_t place = events_.Find([this](const Event& event) {
    return !event.trigger.is_state() && (atomic_ == nullptr || event.intention != atomic_);
  });
  events_.Insert(place, {std::move(state)});
}

std::vector<Event> Agenda::Extract(const std::function<bool(const Event&)>& wanted) {
  std::vector<Event> taken = events_.TakeIf(wanted);
  std::ranges::move(Release(wanted), std::back_inserter(taken));
  return taken;
}

std::vector<Event> Agenda::Release(const std::function<bool(const Event&)>& wanted) {
  std::vector<Event> released;
  for (Event& event : std::exchange(held_, {})) {
    (wanted(event) ? released : held_).push_back(std::move(event));
  }
  return released;
}

void Agenda::ScheduleAtomic(Intention& intention) {
  if (!intention.atomic()) EndAtomic(intention);
  if (!intention.atomic() || (atomic_ != nullptr && !Serves(&intention))) {
    return ready_.PushBack(&intention);
  }
  atomic_ = &intention;
  atomic_is_ready_ = true;
}

Intention* Agenda::ChooseIntention() {
  if (atomic_ == nullptr) {
    if (ready_.empty()) return nullptr;
    return ready_.Take(Checked(choices_.intention(ready_), ready_.size()));
  }
  if (std::exchange(atomic_is_ready_, false)) return atomic_;
  if (atomic_->state() != State::kAwaitingBranches) return nullptr;
  const std::size_t index = ready_.Find([this](const Intention* other) { return Serves(other); });
  return index < ready_.size() ? ready_.Take(index) : nullptr;
}

void Agenda::Unschedule(Intention& intention) {
  if (&intention == atomic_) {
    atomic_is_ready_ = false;
    return;
  }
  const std::size_t index =
      ready_.Find([&](const Intention* other) { return other == &intention; });
  if (index < ready_.size()) ready_.Take(index);
}

void Agenda::EndAtomic(Intention& intention) {
  if (atomic_ != &intention) return;
  atomic_is_ready_ = false;
  do {
    atomic_ = atomic_->trunk();
  } while (atomic_ != nullptr && !atomic_->atomic());
}

}  // namespace tandem
