#pragma once

#include "arms/franka/library.h"

namespace tandem::robot {

/// All of a driver's program but its library. Serves a `DriverProcess` or `CheckArm` over the
/// socket that is its standard input. When that closes, or on SIGINT, SIGTERM or SIGHUP, it brakes
/// and returns the exit status. Call it before starting any thread.
[[nodiscard]] int ServeDriver(arms::franka::Library& library);

}  // namespace tandem::robot
