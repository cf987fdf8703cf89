#pragma once

#include "agents/runtime/time.h"

namespace tandem {

/// How time passes for agents that run in one process.
class Clock {
 public:
  virtual ~Clock() = default;

  /// Nothing is to be done before `time`. Returns what time it is when that has come.
  virtual Time SleepUntil(Time time) = 0;
  /// Agents have been busy, and `charged` is what simulated time would now be. Returns the time.
  virtual Time AfterWork(Time charged) { return SleepUntil(charged); }
};

/// Jumps to each next event.
class SimulatedClock final : public Clock {
 public:
  Time SleepUntil(Time time) override { return time; }
};

}  // namespace tandem
