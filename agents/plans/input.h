#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "agents/runtime/time.h"

namespace tandem::plans {

/// Carries values from an interrupt, or from one other thread, to an agent. Neither side waits.
class InterruptQueue {
 public:
  static constexpr std::uint32_t kRoom = 16;

  /// Says whether there was room. It is safe in an interrupt's handler.
  bool Push(std::int32_t value) {
    const std::uint32_t end = end_.load(std::memory_order_relaxed);
    if (end - start_.load(std::memory_order_acquire) == kRoom) return false;
    values_[end % kRoom] = value;
    end_.store(end + 1, std::memory_order_release);
    return true;
  }
  [[nodiscard]] bool empty() const { return start_.load() == end_.load(); }
  /// The oldest, of which there must be one.
  std::int32_t Pop() {
    const std::int32_t value = values_[start_.load() % kRoom];
    start_.store(start_.load() + 1);
    return value;
  }

 private:
  std::array<std::int32_t, kRoom> values_{};
  std::atomic<std::uint32_t> start_ = 0;
  std::atomic<std::uint32_t> end_ = 0;
};

/// Where a sensor's raw values come from. No value is a reading that is missing.
struct Input {
  using Value = std::optional<double>;
  struct Step {
    Time time;
    Value value;
  };

  /// A script. Each value holds from its time until the next, and the last one for good.
  [[nodiscard]] static Input Scripted(std::vector<Step> steps);
  /// A function of your own, such as one that reads a pin.
  /// @param period How often a digital input calls it. A sampler has a period of its own.
  [[nodiscard]] static Input Polled(std::function<Value(Time now)> read,
                                    Duration period = std::chrono::milliseconds(10));
  /// What an interrupt has pushed. A digital input sees every value, within `latency`, and a
  /// sampler the last. `queue` must outlive the sensor.
  [[nodiscard]] static Input Interrupted(InterruptQueue& queue,
                                         Duration latency = std::chrono::milliseconds(10));

  std::function<Value(Time now)> read;
  /// When it may next have another value: `now` if it has one already, and `kNever` at its end.
  std::function<Time(Time now)> next_change;
};

}  // namespace tandem::plans
