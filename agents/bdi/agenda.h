#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "agents/bdi/choices.h"
#include "agents/bdi/intention.h"

namespace tandem {

/// What a reasoner has to do next: the events to handle, and the intentions that can take a step.
/// While an intention is atomic, only it and its branches are served.
class Agenda {
 public:
  explicit Agenda(const Choices& choices) : choices_(choices) {}

  [[nodiscard]] const Queue<Event>& events() const { return events_; }
  /// Those of suspended goals and intentions.
  [[nodiscard]] const std::vector<Event>& held_events() const { return held_; }
  /// The intention that keeps all others waiting, or null.
  [[nodiscard]] Intention* atomic() const { return atomic_; }
  /// Whether an intention that was scheduled now would take the next step.
  [[nodiscard]] bool is_clear() const {
    return atomic_ == nullptr && ready_.empty() && !choices_.intention;
  }
  [[nodiscard]] bool has_work() const {
    return atomic_ != nullptr ? HasAtomicWork() : !events_.empty() || !ready_.empty();
  }

  void Add(Event&& event) {
    if (atomic_ == nullptr) return events_.PushBack(std::move(event));
    AddWhileAtomic(std::move(event));
  }
  /// Ahead of all but other goals' states.
  void AddGoalState(Trigger state);
  [[nodiscard]] std::optional<Event> TakeEvent() {
    if (events_.empty()) return std::nullopt;
    const std::size_t index = atomic_ != nullptr || choices_.event ? ChooseEvent() : 0;
    if (index == events_.size()) return std::nullopt;
    return events_.Take(index);
  }
  /// Takes out the events that `wanted` picks, held or not.
  std::vector<Event> Extract(const std::function<bool(const Event&)>& wanted);
  void Hold(Event&& event);
  std::vector<Event> Release(const std::function<bool(const Event&)>& wanted);

  /// The intention can take a step.
  void Schedule(Intention& intention) {
    if (atomic_ == nullptr && !intention.atomic()) return ready_.PushBack(&intention);
    ScheduleAtomic(intention);
  }
  /// Null if none can.
  Intention* TakeIntention() {
    if (atomic_ != nullptr || choices_.intention) return ChooseIntention();
    return ready_.empty() ? nullptr : ready_.Take();
  }
  /// Undoes `Schedule`, if that was done.
  void Unschedule(Intention& intention);
  /// The intention keeps no other waiting any more.
  void EndAtomic(Intention& intention);

 private:
  [[nodiscard]] bool Serves(const Intention* intention) const;
  [[nodiscard]] bool HasAtomicWork() const;
  [[nodiscard]] std::size_t ChooseEvent() const;
  void AddWhileAtomic(Event&& event);
  void ScheduleAtomic(Intention& intention);
  Intention* ChooseIntention();

  const Choices& choices_;
  Queue<Event> events_;
  std::vector<Event> held_;
  Queue<Intention*> ready_;
  // It is never in `ready_`, and its event is at the front of `events_`.
  Intention* atomic_ = nullptr;
  bool atomic_is_ready_ = false;
};

}  // namespace tandem
