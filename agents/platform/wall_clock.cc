#include "agents/platform/wall_clock.h"

#include <thread>

namespace tandem {

Time PacedClock::SleepUntil(Time time) {
  std::this_thread::sleep_for(pace_.TimeUntil(time));
  return time;
}

Time WallClock::SleepUntil(Time time) {
  std::this_thread::sleep_until(start_ + time);
  return AfterWork(time);
}

}  // namespace tandem
