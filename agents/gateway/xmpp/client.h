#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "agents/gateway/tray.h"
#include "agents/remote/endpoint.h"

namespace tandem::gateway {

/// One account's session with an XMPP server, over TLS that is verified. A thread of its own keeps
/// it, and logs in again whenever it is lost.
class XmppClient {
 public:
  struct Login {
    remote::Endpoint server;
    std::string certificates;  ///< A file of those to trust, or empty for the system's.
    std::string account;
    std::string password;
  };
  struct Event {
    enum class Kind : std::uint8_t { kOnline, kOffline, kStanza };

    Kind kind;
    std::string text;  ///< Why it is offline, or the stanza's XML.
  };

  /// Blocks until it has logged in.
  /// @throws std::runtime_error with the cause, if it cannot.
  explicit XmppClient(Login login);

  [[nodiscard]] bool is_online() const { return is_online_; }

  Tray<std::string> outgoing;  ///< Stanzas' XML.
  Tray<Event> events;

 private:
  class Session;

  void Keep(const std::stop_token& stop);

  Login login_;
  std::atomic<bool> is_online_ = false;
  std::jthread thread_;
};

}  // namespace tandem::gateway
