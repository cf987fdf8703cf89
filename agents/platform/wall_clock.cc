#include "agents/platform/wall_clock.h"

#include <thread>

#include <poll.h>

namespace tandem {

Time PacedClock::SleepUntil(Time time) {
  const Duration due = FromSeconds(ToSeconds(time) / speed_);
  const Duration left = due - (std::chrono::steady_clock::now() - start_);
  if (left > Duration::zero()) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(left);
    const timespec timeout{whole.count(), (left - whole).count()};
    pollfd interrupt{interrupt_, POLLIN, 0};
    ppoll(&interrupt, 1, &timeout, nullptr);
  }
  return time;
}

Time WallClock::SleepUntil(Time time) {
  std::this_thread::sleep_until(start_ + time);
  return AfterWork(time);
}

}  // namespace tandem
