#include "agents/runtime/fiber.h"

namespace tandem {

void Wait::Park(Fiber& fiber, std::coroutine_handle<> waiter) const {
  fiber.waiter_ = waiter;
  fiber.wait_ = this;
  fiber.deadline_ = After(fiber.now_, timeout_);
}

Fiber::Fiber(Task<> task) : task_(std::move(task)), waiter_(task_.handle_) {
  task_.handle_.promise().fiber = this;
}

void Fiber::Resume(Time now) {
  now_ = now;
  wait_ = nullptr;
  deadline_ = kNever;
  waiter_.resume();
  if (done()) task_.await_resume();
}

}  // namespace tandem
