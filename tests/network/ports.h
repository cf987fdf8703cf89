#pragma once

#include <string>

#include <arpa/inet.h>
#include <unistd.h>

namespace tandem::testing {

/// A TCP port of loopback that nothing has at the moment.
inline std::string FreePort() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  const bool is_bound = bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                        getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size) == 0;
  close(probe);
  if (!is_bound) throw std::runtime_error("there is no free port");
  return std::to_string(ntohs(address.sin_port));
}

}  // namespace tandem::testing
