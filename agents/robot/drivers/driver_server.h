#pragma once

#include <functional>
#include <memory>

#include "agents/robot/cell/own_driver.h"
#include "arms/driver.h"
#include "arms/franka/library.h"

namespace tandem::robot {

/// All of a driver's program but its library. Serves a `DriverProcess` or `CheckArm` over the
/// socket that is its standard input. When that closes, or on SIGINT, SIGTERM or SIGHUP, it brakes
/// and returns the exit status. Call it before starting any thread.
[[nodiscard]] int ServeDriver(arms::franka::Library& library);

using LoadDriver =
    std::function<std::unique_ptr<arms::ArmDriver>(const OwnDriver&, const std::string& address)>;

/// The same for a driver of the user's.
[[nodiscard]] int ServeOwnDriver(const LoadDriver& load);

}  // namespace tandem::robot
