#pragma once

#include <string>
#include <vector>

namespace tandem::remote {

/// A host and a TCP port.
struct Endpoint {
  std::string host;
  int port = 0;

  /// Reads `HOST:PORT`, with or without `tcp://`. An IPv6 address is in brackets, and `*` is every
  /// IPv4 one of this machine.
  /// @throws std::runtime_error for anything else.
  [[nodiscard]] static Endpoint Parse(std::string_view text);

  [[nodiscard]] std::string ToString() const;
  /// The host's addresses in figures, those of IPv4 first.
  /// @throws std::runtime_error if it has none.
  [[nodiscard]] std::vector<std::string> Resolve() const;
  /// Whether only this machine can reach it. It throws likewise.
  [[nodiscard]] bool IsLoopback() const;
  /// Its first address, as ZeroMQ wants it. It throws likewise.
  [[nodiscard]] std::string ForZmq() const {
    return "tcp://" + Endpoint{Resolve()[0], port}.ToString();
  }
};

/// Reads `http://HOST[:PORT][/PATH]`, and gives the path too.
/// @throws std::runtime_error for anything else.
[[nodiscard]] std::pair<Endpoint, std::string> ParseUrl(std::string_view url);

}  // namespace tandem::remote
