#pragma once

#include <algorithm>
#include <chrono>

namespace tandem {

using Duration = std::chrono::nanoseconds;

/// How long the run has lasted, by the run's own clock.
using Time = Duration;

inline constexpr Duration kForever = Duration::max();
inline constexpr Time kNever = Time::max();

constexpr double ToSeconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

/// Less than zero gives zero, and more than a century gives `kForever`.
constexpr Duration FromSeconds(double seconds) {
  constexpr double kCentury = 100 * 365.25 * 24 * 3600;
  if (!(seconds < kCentury)) return kForever;
  return std::chrono::round<Duration>(std::chrono::duration<double>(std::max(seconds, 0.0)));
}

/// `start + delay`, or `kNever` where that would overflow.
constexpr Time After(Time start, Duration delay) {
  return delay >= kNever - start ? kNever : start + delay;
}

/// The delay from `now` to `deadline`, which is `kForever` for `kNever`.
constexpr Duration TimeLeft(Time now, Time deadline) {
  return deadline == kNever ? kForever : deadline - now;
}

}  // namespace tandem
