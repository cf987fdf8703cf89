#pragma once

#include <functional>

#include "agents/runtime/task.h"
#include "agents/runtime/time.h"
#include "agents/runtime/wait_reason.h"

namespace tandem {

/// What a task awaits to let the rest of its agent run. `Until`, `Sleep` and `Yield` make one.
class [[nodiscard]] Wait {
 public:
  Wait(WaitReason reason, std::function<bool()> condition, Duration timeout)
      : reason_(std::move(reason)), condition_(std::move(condition)), timeout_(timeout) {}

  void set_timeout(Duration timeout) { timeout_ = timeout; }

  [[nodiscard]] bool await_ready() const { return Holds(); }

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> waiter) {
    Park(*waiter.promise().fiber, waiter);
  }

  /// Whether the condition holds, as opposed to the time having run out.
  bool await_resume() const { return Holds(); }

 private:
  friend class Fiber;

  [[nodiscard]] bool Holds() const { return condition_ && condition_(); }
  void Park(Fiber& fiber, std::coroutine_handle<> waiter) const;

  WaitReason reason_;
  std::function<bool()> condition_;
  Duration timeout_;
};

/// Waits for `condition`, which is tested whenever anything has happened in the agent.
/// g++ 12 miscompiles two things inside a `co_await`: a lambda that owns what it captures, and
/// `?:`.
inline Wait Until(WaitReason reason, std::function<bool()> condition, Duration timeout = kForever) {
  return {std::move(reason), std::move(condition), timeout};
}

inline Wait Sleep(Duration duration) {
  return {{"time to pass", WaitReason::Kind::kTime}, nullptr, duration};
}

/// Waits until whoever runs the task resumes it early. Nothing is tested meanwhile.
inline Wait Doze(WaitReason reason, Duration timeout = kForever) {
  return {std::move(reason), nullptr, timeout};
}

/// Gives the agent's other behaviours a turn.
inline Wait Yield() { return {{"its turn", WaitReason::Kind::kTime}, nullptr, Duration::zero()}; }

/// One line of execution: a task, and what it is waiting for.
class Fiber {
 public:
  explicit Fiber(Task<> task);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  [[nodiscard]] bool done() const { return task_.handle_.done(); }
  [[nodiscard]] Time deadline() const { return deadline_; }
  /// Whether anything but the deadline can end its wait.
  [[nodiscard]] bool has_condition() const { return wait_ != nullptr && wait_->condition_; }
  /// Null unless it is waiting.
  [[nodiscard]] const WaitReason* waiting_for() const {
    return wait_ != nullptr ? &wait_->reason_ : nullptr;
  }

  [[nodiscard]] bool IsReady(Time now) const {
    return !done() && (now >= deadline_ || wait_->Holds());
  }

  /// Runs until the task waits or ends, and throws what it throws.
  void Resume(Time now);

 private:
  friend class Wait;

  Task<> task_;
  std::coroutine_handle<> waiter_;
  const Wait* wait_ = nullptr;
  Time now_{};
  Time deadline_{};
};

}  // namespace tandem
