#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/own_driver.h"
#include "arms/driver.h"
#include "arms/franka/checkup.h"
#include "arms/franka/franka_driver.h"

// What a driver's program and its parent say to each other, as one line of JSON a message. The two
// are always of one build. The parent sends a `Commission`. For a check the program answers with
// its findings, and exits; otherwise `Order`s go one way and `Report`s the other.
namespace tandem::robot::driver_protocol {

struct Commission {
  arms::franka::Settings settings;
  std::optional<arms::franka::Part> check;
  std::optional<OwnDriver> own;
};

struct Order {
  enum class Kind { kFollow, kStop, kGrip, kRelease, kRecover };

  Kind kind = Kind::kStop;
  std::optional<arms::Trajectory> trajectory;
  arms::Until until = arms::Until::kEnd;
};

struct Report {
  std::uint64_t orders_taken = 0;  ///< `state` shows the effect of so many.
  arms::ArmState state;
  arms::franka::FrankaDriver::Pulse pulse;
};

using Findings = std::vector<arms::franka::Finding>;

/// Each of these takes one of the four kinds of message above.
template <class Message>
[[nodiscard]] std::string Encode(const Message& message);

/// @throws std::runtime_error if `line` is not such a message.
template <class Message>
[[nodiscard]] Message Decode(const std::string& line);

}  // namespace tandem::robot::driver_protocol
