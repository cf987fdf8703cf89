#pragma once

#include <chrono>
#include <initializer_list>

#include "common/descriptor.h"

namespace tandem::robot {

/// A descriptor that is readable from when any thread rings until somebody answers.
class Bell {
 public:
  Bell();

  void Ring();
  /// Returns whether it had been rung.
  bool Answer();

  [[nodiscard]] pollfd readable() const { return event_.readable(); }

 private:
  Descriptor event_;
};

/// Sleeps until one of `events` happens, or for `timeout` at most.
void WaitForAny(std::initializer_list<pollfd> events, std::chrono::milliseconds timeout);

}  // namespace tandem::robot
