#pragma once

#include <list>
#include <memory>
#include <string>
#include <thread>

#include "agents/gateway/gateway.pb.h"
#include "agents/gateway/http/envelope.h"
#include "agents/gateway/tray.h"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace tandem::gateway {

/// FIPA's HTTP transport. It takes messages only from the listed peers' own hosts, and posts only
/// to their listed URLs, whatever address a message names.
class PostOffice {
 public:
  struct Receipt {
    std::uint64_t id;
    std::string fault;  ///< Empty if the peer's platform took it.
  };

  /// @throws std::runtime_error if it cannot listen, or a peer's host is not known.
  explicit PostOffice(const Setup& setup);
  ~PostOffice();

  /// At which it listens.
  [[nodiscard]] const std::string& url() const { return url_; }

  /// Says whether there was room. Each that is sent gets a receipt.
  bool Send(const std::string& peer, std::uint64_t id, Posting posting);

  Tray<fipa::AclMessage> arrivals;
  Tray<Receipt> receipts;
  Tray<std::string> complaints;  ///< About what was turned away, a sentence each.

 private:
  // A thread for each peer keeps its messages in order, and one that is down delays no other.
  struct Route {
    Setup::Peer peer;
    std::string host;
    int port;
    std::string path;
    std::vector<std::string> addresses;
    Tray<std::pair<std::uint64_t, Posting>> waiting;
    std::jthread carrier;
  };

  void Admit(const httplib::Request& request, httplib::Response& response);
  void Carry(Route& route, const std::stop_token& stop);

  std::string url_;
  std::list<Route> routes_;
  std::unique_ptr<httplib::Server> server_;
  std::jthread listener_;
};

}  // namespace tandem::gateway
