#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

namespace tandem::gateway {

/// A queue between a gateway's agents and a thread that waits on the network.
template <class Item>
class Tray {
 public:
  static constexpr std::size_t kFull = 1000;

  /// Whoever puts asks first, and holds back or refuses.
  [[nodiscard]] bool is_full() const {
    const std::scoped_lock lock(mutex_);
    return items_.size() >= kFull;
  }
  void Put(Item item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
    filled_.notify_one();
  }
  [[nodiscard]] std::deque<Item> TakeAll() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(items_, {});
  }
  /// Gives nothing only once it is empty and the thread is to stop.
  [[nodiscard]] std::optional<Item> Await(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!filled_.wait(lock, stop, [this] { return !items_.empty(); })) return std::nullopt;
    Item first = std::move(items_.front());
    items_.pop_front();
    return first;
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any filled_;
  std::deque<Item> items_;
};

}  // namespace tandem::gateway
