#include "arms/franka/realtime.h"

#include <array>
#include <fstream>
#include <system_error>
#include <thread>

#include <linux/capability.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tandem::arms::franka {

bool KernelIsRealtime() { return std::ifstream("/sys/kernel/realtime").get() == '1'; }

bool CanTakeTopPriority() {
  // Limits, capabilities and control groups all have a say, so the only sure test is to try.
  bool took = false;
  std::thread([&] {
    const sched_param top{sched_get_priority_max(SCHED_FIFO)};
    took = pthread_setschedparam(pthread_self(), SCHED_FIFO, &top) == 0;
  }).join();
  return took;
}

void GiveUpRealtimePriority() {
  const auto require = [](long result) {
    if (result == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot give up real-time priority");
  };
  const rlimit none{0, 0};
  require(setrlimit(RLIMIT_RTPRIO, &none));

  // Root is not bound by that limit.
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
  require(syscall(SYS_capget, &header, sets.data()));
  __user_cap_data_struct& set = sets[CAP_TO_INDEX(CAP_SYS_NICE)];
  set.effective &= ~CAP_TO_MASK(CAP_SYS_NICE);
  set.permitted &= ~CAP_TO_MASK(CAP_SYS_NICE);
  require(syscall(SYS_capset, &header, sets.data()));
}

}  // namespace tandem::arms::franka
