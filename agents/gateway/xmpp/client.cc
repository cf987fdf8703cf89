#include "agents/gateway/xmpp/client.h"

#include <cstring>
#include <functional>
#include <memory>

#include <fmt/format.h>
#include <strophe.h>

namespace tandem::gateway {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

constexpr auto kTimeToLogIn = 10s;
constexpr auto kTimeToLogOut = 1s;
constexpr auto kRetryPeriod = 1s;
constexpr unsigned long kSliceMilliseconds = 5;
// spade_bdi takes an `untell` only from the very address that told.
constexpr const char* kResource = "/tandem";

}  // namespace

// One connection, from its beginning to its end.
class XmppClient::Session {
 public:
  explicit Session(XmppClient& client) : client_(client) {
    const Login& login = client.login_;
    xmpp_conn_t* connection = connection_.get();
    xmpp_conn_set_flags(connection, XMPP_CONN_FLAG_MANDATORY_TLS | XMPP_CONN_FLAG_DISABLE_SM);
    xmpp_conn_set_sockopt_callback(connection, xmpp_sockopt_cb_keepalive);
    if (!login.certificates.empty()) xmpp_conn_set_cafile(connection, login.certificates.c_str());
    xmpp_conn_set_certfail_handler(connection, OnBadCertificate);
    xmpp_conn_set_jid(connection, (login.account + kResource).c_str());
    xmpp_conn_set_pass(connection, login.password.c_str());
    certificate_fault.clear();
    // With a host and a port, the library makes no look-up of the domain's servers.
    if (xmpp_connect_client(connection, login.server.host.c_str(), login.server.port, OnChange,
                            this) != 0) {
      fault_ = "the server cannot be reached";
    }
  }

  // Gives why it ended.
  std::string Run(const std::stop_token& stop) {
    const auto deadline = Steady::now() + kTimeToLogIn;
    while (fault_.empty() && !stop.stop_requested()) {
      if (!client_.is_online_ && Steady::now() > deadline) return "the server does not answer";
      if (client_.events.is_full()) {
        std::this_thread::sleep_for(kSliceMilliseconds * 1ms);
        continue;
      }
      if (xmpp_conn_send_queue_len(connection_.get()) == 0) Flush();
      xmpp_run_once(context_.get(), kSliceMilliseconds);
      has_used_tls_ = has_used_tls_ || xmpp_conn_is_secured(connection_.get()) != 0;
    }
    std::string fault = fault_;
    if (fault.empty() && client_.is_online_) LogOut();
    return fault;
  }

 private:
  void Flush() {
    if (!client_.is_online_) return;
    for (const std::string& xml : client_.outgoing.TakeAll()) {
      xmpp_send_raw(connection_.get(), xml.data(), xml.size());
    }
  }

  void LogOut() {
    Flush();
    xmpp_disconnect(connection_.get());
    for (const auto end = Steady::now() + kTimeToLogOut; fault_.empty() && Steady::now() < end;) {
      xmpp_run_once(context_.get(), kSliceMilliseconds);
    }
  }

  [[nodiscard]] std::string Explain(int error, const xmpp_stream_error_t* refusal) const {
    if (!certificate_fault.empty()) return "its certificate is not trusted: " + certificate_fault;
    if (refusal != nullptr) {
      return fmt::format("the server ended the session: {}",
                         refusal->text != nullptr ? refusal->text : "it gave no reason");
    }
    if (client_.is_online_) return "the connection was closed";
    if (has_used_tls_) return "the server refused the account or its password";
    if (!last_error_.empty()) return last_error_;
    return error > 0 ? std::strerror(error) : "the server cannot be reached, or has no TLS";
  }

  static void OnChange(xmpp_conn_t* connection, xmpp_conn_event_t event, int error,
                       xmpp_stream_error_t* refusal, void* self) {
    Session& session = *static_cast<Session*>(self);
    if (event != XMPP_CONN_CONNECT) {
      session.fault_ = session.Explain(error, refusal);
      return;
    }
    xmpp_handler_add(connection, OnStanza, nullptr, nullptr, nullptr, self);
    session.client_.is_online_ = true;
    session.client_.events.Put({Event::Kind::kOnline});
  }

  static int OnStanza(xmpp_conn_t* /*connection*/, xmpp_stanza_t* stanza, void* self) {
    Session& session = *static_cast<Session*>(self);
    char* xml = nullptr;
    std::size_t size = 0;
    if (xmpp_stanza_to_text(stanza, &xml, &size) == 0) {
      session.client_.events.Put({Event::Kind::kStanza, {xml, size}});
      xmpp_free(session.context_.get(), xml);
    }
    return 1;
  }

  // The library gives this callback nothing of ours, and it is called on the session's own thread.
  static int OnBadCertificate(const xmpp_tlscert_t* /*certificate*/, const char* cause) {
    certificate_fault = cause;
    return 0;
  }

  // Lines below the level of errors would show the password, so none of those is kept.
  static void OnLog(void* self, xmpp_log_level_t level, const char* /*area*/, const char* line) {
    if (level == XMPP_LEVEL_ERROR) static_cast<Session*>(self)->last_error_ = line;
  }

  static inline thread_local std::string certificate_fault;

  XmppClient& client_;
  std::string fault_;
  std::string last_error_;
  bool has_used_tls_ = false;
  xmpp_log_t log_{OnLog, this};
  std::unique_ptr<xmpp_ctx_t, void (*)(xmpp_ctx_t*)> context_{xmpp_ctx_new(nullptr, &log_),
                                                              xmpp_ctx_free};
  std::unique_ptr<xmpp_conn_t, int (*)(xmpp_conn_t*)> connection_{xmpp_conn_new(context_.get()),
                                                                  xmpp_conn_release};
};

XmppClient::XmppClient(Login login) : login_(std::move(login)) {
  static std::once_flag library_started;
  std::call_once(library_started, xmpp_initialize);
  thread_ = std::jthread(std::bind_front(&XmppClient::Keep, this));
  const Event first = *events.Await({});
  if (first.kind == Event::Kind::kOnline) return;
  throw std::runtime_error(fmt::format("cannot log in as {} at {}: {}", login_.account,
                                       login_.server.ToString(), first.text));
}

void XmppClient::Keep(const std::stop_token& stop) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  for (std::string told; !stop.stop_requested();) {
    const std::string fault = Session(*this).Run(stop);
    if (is_online_.exchange(false) || fault != told)
      events.Put({Event::Kind::kOffline, told = fault});
    std::condition_variable_any().wait_for(lock, stop, kRetryPeriod, [] { return false; });
  }
}

}  // namespace tandem::gateway
