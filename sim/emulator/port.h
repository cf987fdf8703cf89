#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/emulator/message.h"
#include "sim/emulator/socket.h"

namespace tandem::emulator {

/// Where clients reach one device: requests and replies over TCP, and states over UDP. It answers
/// Connect itself, and drops a client that sends anything but the dialect's messages.
class Port {
 public:
  /// @throws as `Listen` does.
  Port(const std::string& address, const Dialect& dialect);

  /// Has `poller` wake for requests. A device that takes datagrams watches for those itself.
  void Watch(Poller& poller) const;
  /// Admits new clients, and gives the requests that have arrived.
  [[nodiscard]] std::vector<Request> TakeRequests(const Poller& poller);
  /// The next datagram that `client` has sent. Those of anyone else are thrown away.
  [[nodiscard]] std::optional<std::string> TakeDatagram(const Poller& poller,
                                                        std::optional<int> client);

  /// Each of these two does nothing if its client has gone.
  void Send(const Reply& reply);
  void SendState(int client, std::string_view state);
  void SendStateToAll(std::string_view state);

  /// While it is unplugged, it has no clients and takes none.
  void SetUnplugged(bool unplugged);
  /// A change drops every client, as a restart would.
  void SetVersion(std::uint16_t version);

  [[nodiscard]] const Socket& datagrams() const { return datagrams_; }
  [[nodiscard]] bool has_clients() const { return !clients_.empty(); }
  [[nodiscard]] bool Has(int client) const { return clients_.contains(client); }
  /// Whether a datagram to `client`, or from anyone, has yet to be read.
  [[nodiscard]] bool HasDatagramInFlight(int client) const;

 private:
  struct Client {
    Socket socket;
    sockaddr_in states_to;  // Its port means nothing until it has connected.
    bool connected = false;
    std::string unread;
  };

  void Admit();
  // Each of these three says whether the client may stay.
  [[nodiscard]] bool Read(int number, Client& client, std::vector<Request>& requests);
  [[nodiscard]] bool Greet(Client& client, const Request& connect);
  [[nodiscard]] bool Write(const Client& client, const Reply& reply) const;

  [[nodiscard]] std::size_t header_bytes() const;

  Dialect dialect_;
  Socket listener_;
  Socket datagrams_;
  bool unplugged_ = false;
  int clients_admitted_ = 0;
  std::map<int, Client> clients_;
};

}  // namespace tandem::emulator
