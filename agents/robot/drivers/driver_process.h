#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "agents/robot/cell/own_driver.h"
#include "agents/robot/drivers/patience.h"
#include "arms/driver.h"
#include "arms/franka/settings.h"

namespace tandem::robot {

/// An arm whose driver is a program of its own, such as `tandem-franka`, and the watchdog over that
/// program. One that stalls is killed, which shows as a fault, and `Recover` starts it again. The
/// program brakes and exits when this process ends, however it ends.
///
/// Any thread may call. A call shows in `State` at once: `moving` after an accepted `Follow`,
/// `tool_busy` after `Grip` or `Release`, and `connecting` after `Recover` from a fault.
class DriverProcess final : public arms::ArmDriver {
 public:
  /// Starts `program`, and is `connecting` until that has reached the arm or has a fault.
  /// @param own A driver of the user's, whose own program then takes the place of `program`.
  /// @throws std::runtime_error, saying what to install, if there is no such program.
  /// @throws std::invalid_argument if `FindBadSetting` objects.
  DriverProcess(const std::filesystem::path& program, const arms::franka::Settings& settings,
                const Patience& patience = {}, const std::optional<OwnDriver>& own = {});
  /// Waits for the arm to brake and the program to exit, or kills it after `Patience::program`.
  ~DriverProcess() override;

  [[nodiscard]] arms::ArmState State() override;
  [[nodiscard]] std::optional<std::string> Follow(arms::Trajectory trajectory,
                                                  arms::Until until) override;
  void Stop() override;
  void Grip() override;
  void Release() override;
  void Recover() override;

  /// Sleeps until the program has changed the state since this last returned true, or for
  /// `timeout`. Returns whether it has.
  bool WaitForChange(std::chrono::milliseconds timeout);

 private:
  class Minder;

  std::unique_ptr<Minder> minder_;
};

}  // namespace tandem::robot
