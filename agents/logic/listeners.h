#pragma once

#include <functional>
#include <list>
#include <utility>

namespace tandem {

/// Runs a function when it is destroyed, as it is when a task that holds it is cancelled.
class [[nodiscard]] Cleanup {
 public:
  Cleanup() = default;
  explicit Cleanup(std::function<void()> function) : function_(std::move(function)) {}
  Cleanup(Cleanup&& other) noexcept : function_(std::exchange(other.function_, {})) {}
  Cleanup& operator=(Cleanup other) noexcept {
    function_.swap(other.function_);
    return *this;
  }
  ~Cleanup() {
    if (function_) function_();
  }

  /// The function will not be run.
  void Dismiss() { function_ = nullptr; }

 private:
  std::function<void()> function_;
};

/// Keeps a listener registered until it is destroyed, or for good if it is dismissed. It must not
/// outlive what it listens to.
using Subscription = Cleanup;

/// Callbacks, in the order that they were added. One may not cancel itself while it runs.
template <class Listener>
class Listeners {
 public:
  Subscription Add(Listener listener) {
    const auto added = all_.insert(all_.end(), std::move(listener));
    return Subscription([this, added] { all_.erase(added); });
  }

  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }

 private:
  std::list<Listener> all_;
};

}  // namespace tandem
