#pragma once

#include <array>
#include <atomic>

namespace tandem::arms::franka {

/// Hands the newest value from one thread to another, neither of which ever waits: a triple buffer.
template <class T>
class Latest {
 public:
  explicit Latest(const T& first) : slots_{first, first, first} {}

  void Write(const T& value) noexcept {
    slots_[writing_] = value;
    writing_ = spare_.exchange(writing_ | kFresh) & ~kFresh;
  }

  /// Good until the next call.
  [[nodiscard]] const T& Read() noexcept {
    if (spare_.load() & kFresh) reading_ = spare_.exchange(reading_) & ~kFresh;
    return slots_[reading_];
  }

 private:
  static constexpr int kFresh = 4;  // Marks a spare slot that has not been read.

  std::array<T, 3> slots_;
  int writing_ = 0;
  int reading_ = 1;
  std::atomic<int> spare_ = 2;
};

}  // namespace tandem::arms::franka
