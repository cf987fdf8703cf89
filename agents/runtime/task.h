#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace tandem {

class Fiber;

namespace internal {

struct PromiseBase {
  struct ReturnToCaller : std::suspend_always {
    template <class Promise>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> done) const noexcept {
      return done.promise().caller;
    }
  };

  static std::suspend_always initial_suspend() noexcept { return {}; }
  static ReturnToCaller final_suspend() noexcept { return {}; }
  void unhandled_exception() { exception = std::current_exception(); }

  Fiber* fiber = nullptr;
  std::coroutine_handle<> caller = std::noop_coroutine();
  std::exception_ptr exception;
};

template <class T>
struct Promise : PromiseBase {
  void return_value(T value) { result.emplace(std::move(value)); }
  T Take() { return std::move(*result); }

  std::optional<T> result;
};

template <>
struct Promise<void> : PromiseBase {
  static void return_void() {}
  static void Take() {}
};

}  // namespace internal

/// A coroutine that starts when it is awaited, and gives its awaiter a `T` or an exception.
/// Destroying an unfinished task cancels it: its locals are destroyed where it waits.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : internal::Promise<T> {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  static bool await_ready() { return false; }

  // It starts as a call does, and the caller suspends only if it has to wait. Handing control to
  // and fro would need tail calls, without which a loop overflows the stack in a debug build.
  template <class Promise>
  bool await_suspend(std::coroutine_handle<Promise> caller) {
    handle_.promise().fiber = caller.promise().fiber;
    handle_.resume();
    handle_.promise().caller = caller;
    return !handle_.done();
  }

  T await_resume() {
    if (handle_.promise().exception) std::rethrow_exception(handle_.promise().exception);
    return handle_.promise().Take();
  }

 private:
  friend class Fiber;
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace tandem
