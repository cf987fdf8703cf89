#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include <sys/types.h>

namespace tandem::launcher {

/// Those that this process may use, which under a job scheduler are fewer than the machine's.
[[nodiscard]] std::vector<int> UsableCores();
/// Keeps the threads of a process, and all that they start, to those cores. One that has marked
/// itself `SCHED_BATCH`, as a recording's writer does, takes no turns and is left where it is.
void Confine(pid_t process, const std::vector<int>& cores);

/// Keeps the processes of a small run on one core. They take turns anyway, and waking a thread on
/// a core that is asleep costs more than most turns do. It lets them go if that core is contended.
class Huddle {
 public:
  /// @param members Gives the processes besides this one, the busiest first.
  explicit Huddle(std::function<std::vector<pid_t>()> members) : members_(std::move(members)) {}

  /// Call it often, once the run is under way.
  void Update();

 private:
  using Clock = std::chrono::steady_clock;

  void MoveAllTo(const std::vector<int>& cores) const;

  std::function<std::vector<pid_t>()> members_;
  std::vector<int> cores_ = UsableCores();
  std::optional<Clock::time_point> looked_at_;
  std::chrono::nanoseconds waited_{};
  bool is_over_ = cores_.size() < 2;
};

}  // namespace tandem::launcher
