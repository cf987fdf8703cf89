#pragma once

#include <string>

#include "sim/emulator/socket.h"

namespace tandem::emulator {

/// A loopback address on which no emulator listens. While this lives, no process is given the same
/// one, and any may serve it. A robot's ports are fixed, so each arm needs an address of its own.
class ReservedAddress {
 public:
  /// @throws std::runtime_error if none is free.
  ReservedAddress();

  /// Such as "127.41.7.203".
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  Socket lock_;
};

}  // namespace tandem::emulator
