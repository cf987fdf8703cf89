#include "agents/robot/drivers/bell.h"

#include <algorithm>
#include <climits>
#include <vector>

#include <sys/eventfd.h>

namespace tandem::robot {

Bell::Bell() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot make an event") {}

void Bell::Ring() { eventfd_write(event_.number(), 1); }

bool Bell::Answer() {
  eventfd_t rings = 0;
  return eventfd_read(event_.number(), &rings) == 0;
}

void WaitForAny(std::initializer_list<pollfd> events, std::chrono::milliseconds timeout) {
  std::vector<pollfd> watched(events);
  poll(watched.data(), watched.size(),
       static_cast<int>(std::clamp<std::chrono::milliseconds::rep>(timeout.count(), 0, INT_MAX)));
}

}  // namespace tandem::robot
