#include "sim/emulator/socket.h"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tandem::emulator {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;
constexpr int kOn = 1;

bool IsLoopback(const in_addr& address) {
  return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

Socket Bind(int type, const std::string& address, std::uint16_t port) {
  const sockaddr_in endpoint = LoopbackEndpoint(address, port);
  Socket socket(::socket(AF_INET, type | kSocketFlags, 0));
  const int descriptor = socket.number();
  const bool listens = type == SOCK_STREAM;
  if (listens) setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof(kOn));
  if (!socket ||
      bind(descriptor, reinterpret_cast<const sockaddr*>(&endpoint), sizeof(endpoint)) != 0 ||
      (listens && listen(descriptor, SOMAXCONN) != 0)) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot serve {}:{}", address, port));
  }
  return socket;
}

}  // namespace

sockaddr_in LoopbackEndpoint(const std::string& address, std::uint16_t port) {
  sockaddr_in endpoint{.sin_family = AF_INET, .sin_port = htons(port)};
  if (inet_pton(AF_INET, address.c_str(), &endpoint.sin_addr) != 1 ||
      !IsLoopback(endpoint.sin_addr)) {
    throw std::invalid_argument(fmt::format(
        "the emulator serves only loopback addresses, such as 127.0.0.2, and not '{}'", address));
  }
  return endpoint;
}

Socket Listen(const std::string& address, std::uint16_t port) {
  return Bind(SOCK_STREAM, address, port);
}

Socket OpenDatagramSocket(const std::string& address) { return Bind(SOCK_DGRAM, address, 0); }

Socket Accept(const Socket& listener, sockaddr_in& peer) {
  socklen_t size = sizeof(peer);
  Socket socket(
      accept4(listener.number(), reinterpret_cast<sockaddr*>(&peer), &size, kSocketFlags));
  if (!socket) return socket;
  // If libfranka is waiting for a reply, an orderly close has it spin for ever. A reset it notices.
  const linger reset{.l_onoff = 1, .l_linger = 0};
  setsockopt(socket.number(), SOL_SOCKET, SO_LINGER, &reset, sizeof(reset));
  setsockopt(socket.number(), IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof(kOn));
  return IsLoopback(peer.sin_addr) ? std::move(socket) : Socket();
}

bool HasUnreadDatagrams(std::uint16_t port) {
  std::ifstream table("/proc/net/udp");
  for (std::string row; std::getline(table, row);) {
    unsigned local_port = 0;
    unsigned unread = 0;
    // The columns are: slot, local address and port, remote ones, state, and both queues.
    if (std::sscanf(row.c_str(), "%*d: %*x:%x %*x:%*x %*x %*x:%x", &local_port, &unread) == 2 &&
        local_port == port) {
      return unread > 0;
    }
  }
  return false;
}

void Poller::Wait(Duration at_most) {
  at_most = std::max(at_most, Duration::zero());
  const auto seconds = std::chrono::floor<std::chrono::seconds>(at_most);
  const timespec timeout{seconds.count(), (at_most - seconds).count()};
  ppoll(watched_.data(), watched_.size(), &timeout, nullptr);  // A signal only ends the wait early.
}

bool Poller::IsReady(const Socket& socket) const {
  const auto found = std::ranges::find(watched_, socket.number(), &pollfd::fd);
  return found != watched_.end() && found->revents != 0;
}

}  // namespace tandem::emulator
