#pragma once

#include <chrono>

namespace tandem::robot {

/// How long the watchdog waits, by the wall clock, before it kills a driver's program. A motion may
/// take any time, so long as the arm's states keep coming.
struct Patience {
  static constexpr std::chrono::milliseconds kForever = std::chrono::milliseconds::max();

  std::chrono::milliseconds program = std::chrono::seconds(5);  ///< For any word from it.
  std::chrono::milliseconds arm = std::chrono::seconds(5);      ///< For a new state or a reply.
  std::chrono::milliseconds tool = std::chrono::seconds(15);    ///< For a grip or a release to end.

  /// For an emulator in lock-step, which keeps any call waiting for as long as it is paused.
  static constexpr Patience ForLockStep() {
    return {.program = std::chrono::minutes(1), .arm = kForever, .tool = kForever};
  }
};

}  // namespace tandem::robot
