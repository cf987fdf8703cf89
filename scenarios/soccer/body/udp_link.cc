#include "scenarios/soccer/body/udp_link.h"

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace soccer {
namespace {

constexpr const char* kPlayersPort = "6000";

sockaddr_in Resolve(const std::string& server) {
  const std::size_t colon = server.rfind(':');
  const std::string port = colon != std::string::npos ? server.substr(colon + 1) : kPlayersPort;
  const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(server.substr(0, colon).c_str(), port.c_str(), &wanted, &found)) {
    throw std::runtime_error("cannot find the server " + server + ": " + gai_strerror(error));
  }
  const sockaddr_in address = *reinterpret_cast<const sockaddr_in*>(found->ai_addr);
  freeaddrinfo(found);
  return address;
}

class UdpLink final : public Link {
 public:
  explicit UdpLink(const std::string& server) : server_(Resolve(server)) {
    if (socket_ < 0)
      throw std::system_error(errno, std::generic_category(), "cannot open a socket");
  }
  ~UdpLink() override { close(socket_); }
  UdpLink(const UdpLink&) = delete;
  UdpLink& operator=(const UdpLink&) = delete;

  // One that is lost shows as a command that did not run, or as a server that is silent.
  void Send(const std::string& message) override {
    sendto(socket_, message.c_str(), message.size() + 1, 0, reinterpret_cast<sockaddr*>(&server_),
           sizeof server_);
  }

  std::optional<std::string> Receive(std::chrono::milliseconds patience) override {
    pollfd ready{socket_, POLLIN, 0};
    if (poll(&ready, 1, static_cast<int>(patience.count())) <= 0) return std::nullopt;
    std::array<char, 8192> bytes;
    auto* const sender = reinterpret_cast<sockaddr*>(&server_);
    socklen_t length = sizeof server_;
    const ssize_t size = recvfrom(socket_, bytes.data(), bytes.size(), 0, sender, &length);
    if (size < 0) return std::nullopt;
    // From then on, the kernel drops what anyone else sends.
    if (!is_connected_) is_connected_ = connect(socket_, sender, length) == 0;
    return std::string(bytes.data(), size);
  }

 private:
  sockaddr_in server_;
  int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  bool is_connected_ = false;
};

}  // namespace

std::unique_ptr<Link> Dial(const std::string& server) { return std::make_unique<UdpLink>(server); }

}  // namespace soccer
