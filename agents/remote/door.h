#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "agents/remote/endpoint.h"
#include "agents/remote/keys.h"
#include "agents/remote/monitor.h"
#include "agents/remote/tether.h"

namespace tandem::remote {

/// One connection.
struct Caller {
  std::string holder;  ///< Of its key. Empty if the door has no keys.
  std::string host;
  std::string route;
  int descriptor = -1;

  /// What is held to account: its key, or where there are none the connection itself.
  [[nodiscard]] const std::string& identity() const { return holder.empty() ? route : holder; }
};

struct Knock {
  Caller caller;
  std::optional<wire::Carrier> carrier;  ///< None if it cannot be read.
};

/// A run's socket on the network. It lets through only those whose keys have a grant.
class Door {
 public:
  /// @throws std::runtime_error if it cannot listen there, or if other machines could reach it and
  ///     there are no keys.
  Door(const Endpoint& where, std::optional<Keyring> keyring, Log log);

  /// With the port that it was given, if it asked for 0.
  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }
  [[nodiscard]] std::vector<zmq::pollitem_t> PollItems();
  [[nodiscard]] Rights RightsOf(const Caller& caller) const;

  // None of these blocks.

  /// Judges the keys that are waiting, and gives the descriptors of connections that have closed.
  std::set<int> Attend();
  std::optional<Knock> Receive();
  void Send(const Caller& caller, const wire::Carrier& carrier);
  /// Ends the connection, and refuses its key from now on.
  void Bar(const Caller& caller);

 private:
  void JudgeKey(zmq::multipart_t& request);
  void HangUp(int descriptor) const;
  void LogOnce(const std::string& line);

  std::optional<Keyring> keyring_;
  Log log_;
  std::set<std::string> logged_;
  std::set<std::string> barred_;  // By identity.
  zmq::context_t context_;
  zmq::socket_t judge_{context_, zmq::socket_type::rep};
  zmq::socket_t socket_{context_, zmq::socket_type::router};
  Monitor monitor_{context_, socket_, "door"};
  Endpoint endpoint_;
};

}  // namespace tandem::remote
