#include "agents/robot/drivers/watchdog.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "arms/franka/faults.h"

namespace tandem::robot {
namespace {

std::string NoAnswerIn(std::chrono::duration<double> time) {
  return fmt::format("no answer in {:.1f} s", time.count());
}

}  // namespace

// A thread is blamed only for time in which the program reported and that thread did nothing.
void Watchdog::Hear(const driver_protocol::Report& report) {
  const auto time = std::exchange(since_report_, {});
  since_arm_ = report.pulse.arm == last_.pulse.arm ? since_arm_ + time : time.zero();
  since_tool_ = report.pulse.tool == last_.pulse.tool ? since_tool_ + time : time.zero();
  last_ = report;
}

void Watchdog::Wait(std::chrono::nanoseconds time) {
  since_report_ += std::min<std::chrono::nanoseconds>(time, 2 * kTick);
}

bool Watchdog::IsToolStalled() const {
  // With the link gone no reply is coming, however patient we are.
  const bool hopeless = last_.state.fault && last_.state.fault->error == "link_lost";
  return since_tool_ > (hopeless ? std::min(patience_.tool, patience_.program) : patience_.tool);
}

std::optional<arms::Fault> Watchdog::Verdict() const {
  namespace franka = arms::franka;
  if (since_report_ > patience_.program) {
    return franka::DriverTrouble("the driver's program gave " + NoAnswerIn(since_report_)).fault();
  }
  if (since_arm_ > patience_.arm) {
    return franka::ArmTrouble({franka::Error::Kind::kLink, NoAnswerIn(since_arm_)}, settings_)
        .fault();
  }
  if (IsToolStalled() && !last_.state.moving) {
    return last_.state.fault.value_or(
        franka::ToolTrouble(NoAnswerIn(since_tool_), settings_).fault());
  }
  return std::nullopt;
}

}  // namespace tandem::robot
