#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <netinet/in.h>
#include <poll.h>

#include "agents/runtime/time.h"
#include "common/descriptor.h"

namespace tandem::emulator {

using WallClock = std::chrono::steady_clock;

/// None of the emulator's sockets blocks.
using Socket = Descriptor;

/// @throws std::invalid_argument unless `address` is in 127.0.0.0/8, in dotted form.
[[nodiscard]] sockaddr_in LoopbackEndpoint(const std::string& address, std::uint16_t port);

/// Each of these two throws as `LoopbackEndpoint` does, or std::system_error if it cannot bind.
[[nodiscard]] Socket Listen(const std::string& address, std::uint16_t port);
[[nodiscard]] Socket OpenDatagramSocket(const std::string& address);

/// The next connection from a loopback address, if one is waiting. Closing it resets it.
[[nodiscard]] Socket Accept(const Socket& listener, sockaddr_in& peer);

/// Whether datagrams wait unread at a UDP port of this machine. False if the kernel does not say.
[[nodiscard]] bool HasUnreadDatagrams(std::uint16_t port);

/// Waits until one of several sockets has something to read.
class Poller {
 public:
  void Clear() { watched_.clear(); }
  void Watch(const Socket& socket) { watched_.push_back({socket.number(), POLLIN, 0}); }
  void Wait(Duration at_most);

  [[nodiscard]] bool IsReady(const Socket& socket) const;

 private:
  std::vector<pollfd> watched_;
};

}  // namespace tandem::emulator
