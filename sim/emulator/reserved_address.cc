#include "sim/emulator/reserved_address.h"

#include <random>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace tandem::emulator {
namespace {

constexpr int kTries = 64;
constexpr std::uint16_t kFirstPort = 1337;  // The arm, the Hand, the pump and the cameras.
constexpr std::uint16_t kLastPort = 1340;

// The lock is the name of an abstract Unix socket, which the kernel frees however its owner ends.
Socket TryToLock(const std::string& address) {
  Socket lock(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un name{.sun_family = AF_UNIX};
  ("tandem-emulator-" + address).copy(name.sun_path + 1, sizeof(name.sun_path) - 1);
  const bool locked =
      bind(lock.number(), reinterpret_cast<const sockaddr*>(&name), sizeof(name)) == 0;
  return locked ? std::move(lock) : Socket();
}

bool ArePortsFree(const std::string& address) try {
  for (std::uint16_t port = kFirstPort; port <= kLastPort; ++port) {
    const Socket trial = Listen(address, port);
  }
  return true;
} catch (const std::system_error&) {
  return false;
}

}  // namespace

ReservedAddress::ReservedAddress() {
  std::random_device random;
  std::uniform_int_distribution<int> byte(1, 254);  // Leaves 127.0.x.y for people to choose from.
  for (int i = 0; i < kTries; ++i) {
    text_ = fmt::format("127.{}.{}.{}", byte(random), byte(random), byte(random));
    lock_ = TryToLock(text_);
    if (lock_ && ArePortsFree(text_)) return;
  }
  throw std::runtime_error(fmt::format(
      "found no free loopback address: stop what listens on 0.0.0.0 at a port from {} to {}",
      kFirstPort, kLastPort));
}

}  // namespace tandem::emulator
