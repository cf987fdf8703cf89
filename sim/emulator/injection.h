#pragma once

#include <cstdint>
#include <string_view>

#include "agents/runtime/time.h"

namespace tandem::emulator {

/// Something that goes wrong with an emulated robot. Times are the world's.
struct Injection {
  enum class Kind : std::uint8_t {
    kLatePackets,   ///< In the motion that is running, or else in the next.
    kReflex,        ///< As if the arm had been struck. It lasts until a client recovers.
    kUserStop,      ///< The button is held down.
    kBrakesClosed,  ///< The joints are locked in Desk.
    kLinkLost,      ///< Every connection is cut, to the tool as well, and no new one is taken.
    kWrongVersion,  ///< The control box restarts, and speaks another version of the protocol.
  };

  Kind kind = Kind::kReflex;
  Time at{};                  ///< A time that has passed means now.
  Duration lasts = kForever;  ///< One packet is late for each millisecond of it.
};

/// Reads `KIND[@SECONDS][+LASTS]`, such as `reflex`, `user_stop@2+0.5` or `late_packets@1+0.005`.
/// @throws std::invalid_argument with what is wrong, and what would be right.
[[nodiscard]] Injection ParseInjection(std::string_view text);

}  // namespace tandem::emulator
