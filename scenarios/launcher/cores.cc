#include "scenarios/launcher/cores.h"

#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

namespace tandem::launcher {
namespace {

// How long a process has been ready to run, and not running.
std::chrono::nanoseconds TimeInQueue(pid_t process) {
  std::int64_t running = 0;
  std::int64_t waiting = 0;
  std::ifstream(fmt::format("/proc/{}/schedstat", process)) >> running >> waiting;
  return std::chrono::nanoseconds(waiting);
}

}  // namespace

std::vector<int> UsableCores() {
  cpu_set_t usable{};
  sched_getaffinity(0, sizeof usable, &usable);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &usable)) cores.push_back(core);
  }
  return cores;
}

void Confine(pid_t process, const std::vector<int>& cores) {
  cpu_set_t allowed{};
  for (const int core : cores) CPU_SET(core, &allowed);
  std::error_code gone;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process), gone)) {
    const pid_t id = std::stoi(thread.path().filename());
    if (id == process || sched_getscheduler(id) != SCHED_BATCH)
      sched_setaffinity(id, sizeof allowed, &allowed);
  }
}

void Huddle::MoveAllTo(const std::vector<int>& cores) const {
  Confine(getpid(), cores);
  for (const pid_t member : members_()) Confine(member, cores);
}

void Huddle::Update() {
  constexpr auto kLookPeriod = std::chrono::milliseconds(250);
  const Clock::time_point now = Clock::now();
  if (is_over_ || (looked_at_ && now - *looked_at_ < kLookPeriod)) return;
  const std::vector<pid_t> members = members_();
  if (members.empty()) return;
  const auto waited_before = std::exchange(waited_, TimeInQueue(members.front()));
  if (!looked_at_) {
    MoveAllTo({sched_getcpu()});
  } else if (waited_ - waited_before > (now - *looked_at_) / 4) {
    MoveAllTo(cores_);
    is_over_ = true;
  }
  looked_at_ = now;
}

}  // namespace tandem::launcher
