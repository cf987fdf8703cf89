#pragma once

#include <chrono>
#include <optional>

#include "agents/robot/drivers/patience.h"
#include "agents/robot/drivers/protocol.h"

namespace tandem::robot {

/// Judges from a program's reports, and the time between them, whether it has stalled.
class Watchdog {
 public:
  /// How often to call `Wait`, at the least.
  static constexpr std::chrono::milliseconds kTick{50};

  Watchdog(const Patience& patience, const arms::franka::Settings& settings)
      : patience_(patience), settings_(settings) {}

  void Hear(const driver_protocol::Report& report);
  /// Lets time pass. Much more than a tick at once means that this process was held up itself, as
  /// by Ctrl-Z, and that is not counted against the other.
  void Wait(std::chrono::nanoseconds time);

  /// The fault to report, if it is time to kill the program.
  [[nodiscard]] std::optional<arms::Fault> Verdict() const;
  /// Whether the tool has stalled while the arm still moves. It should brake, because a program
  /// that is killed in mid-motion leaves that to a reflex.
  [[nodiscard]] bool WantsBraking() const { return IsToolStalled() && last_.state.moving; }

 private:
  [[nodiscard]] bool IsToolStalled() const;

  Patience patience_;
  const arms::franka::Settings& settings_;
  driver_protocol::Report last_;
  std::chrono::duration<double> since_report_{};
  std::chrono::duration<double> since_arm_{};
  std::chrono::duration<double> since_tool_{};
};

}  // namespace tandem::robot
