// The gateway to SPADE agents, through an XMPP server.

#include <csignal>
#include <map>

#include <fmt/format.h>

#include "agents/agentspeak/diagnostic.h"
#include "agents/gateway/embassy.h"
#include "agents/gateway/xmpp/client.h"
#include "agents/gateway/xmpp/stanza.h"

namespace tandem::gateway {
namespace {

// Prosody hangs up on a stanza of more than 256 KiB.
constexpr std::size_t kLargestStanza = 250'000;
// A server says nothing of a message that it could deliver, so only the last are kept for bounces.
constexpr std::uint64_t kMessagesRemembered = 1000;

std::string PasswordOf(const Setup::Local& local) {
  if (!local.password_file().empty()) {
    const std::string text = ReadSourceFile(local.password_file()).text;
    return text.substr(0, text.find_first_of("\r\n"));
  }
  const char* value = std::getenv(local.password_variable().c_str());
  if (value != nullptr) return value;
  throw std::runtime_error(fmt::format("the variable {}, for the password of {}, is not set",
                                       local.password_variable(), local.account()));
}

class XmppGateway final : public Embassy {
 public:
  XmppGateway(HubLink& link, std::string name, Setup given)
      : Embassy(link, std::move(name), std::move(given)) {
    const remote::Endpoint server = remote::Endpoint::Parse(setup().endpoint());
    for (const Setup::Local& local : setup().locals()) {
      Greet(accounts_
                .try_emplace(local.name(), XmppClient::Login{server, setup().certificates(),
                                                             local.account(), PasswordOf(local)})
                .first->second);
    }
    for (const Setup::Peer& peer : setup().peers()) {
      Contacts& contacts = scheduler().Find(peer.name())->contacts();
      contacts.Publish({.available = false});
      contacts.Listen({.on_change = std::bind_front(&XmppGateway::Show, this)}).Dismiss();
      for (const Setup::Local& local : setup().locals()) contacts.Subscribe(local.name());
    }
  }

 private:
  struct Account {
    explicit Account(XmppClient::Login login) : client(std::move(login)) {}

    XmppClient client;
    std::optional<Presence> shown;
    std::map<std::string, Stanza> seen;  // The presence of each of the peers' resources.
  };

  static void Send(Account& account, const Stanza& stanza) {
    if (!account.client.outgoing.is_full()) account.client.outgoing.Put(WriteStanza(stanza));
  }

  void Greet(Account& account) {
    if (const std::optional<Presence> shown = account.shown) ShowAnew(account, *shown);
    for (const Setup::Peer& peer : setup().peers()) {
      Send(account, {.kind = "presence", .type = "subscribe", .to = peer.identity()});
    }
  }

  void Show(const std::string& local, const Presence& presence) {
    Account& account = accounts_.at(local);
    if (account.shown != presence) ShowAnew(account, presence);
  }

  void ShowAnew(Account& account, const Presence& presence) {
    account.shown = presence;
    Stanza stanza = ToStanza(presence);
    try {
      if (WriteStanza(stanza).size() > kLargestStanza) throw LogicError("it is too long");
    } catch (const LogicError& error) {
      WarnOnce(std::string("A status was left blank, since ") + error.what());
      stanza.text.clear();
    }
    Send(account, stanza);
  }

  void Forward(const Setup::Peer& peer, const Message& message) override {
    XmppClient& client = accounts_.at(message.sender).client;
    if (!client.is_online()) return Return(peer.name(), message, "unreachable");
    if (client.outgoing.is_full()) return Return(peer.name(), message, "link_full");
    std::vector<std::string> texts;
    for (Stanza& stanza : ToStanzas(message)) {
      stanza.to = peer.identity();
      stanza.id = std::to_string(sent_ + 1);
      if (texts.emplace_back(WriteStanza(stanza)).size() > kLargestStanza) {
        return Return(peer.name(), message, "too_large");
      }
    }
    if (const std::optional<std::string> harm = HarmToSpadeBdi(message)) {
      Warn(peer.name(),
           fmt::format("warning: {}'s {} of {} would {}.", message.sender,
                       message.performative.name(), Abbreviate(message.content, 200), *harm));
    }
    remembered_[std::to_string(++sent_)] = message;
    remembered_.erase(std::to_string(sent_ - kMessagesRemembered));
    for (std::string& text : texts) client.outgoing.Put(std::move(text));
  }

  void Poll() override {
    for (auto& [local, account] : accounts_) {
      for (const auto& [kind, text] : account.client.events.TakeAll()) {
        if (kind == XmppClient::Event::Kind::kStanza) {
          Hear(local, account, ReadStanza(text));
        } else if (kind == XmppClient::Event::Kind::kOnline) {
          Warn(fmt::format("The XMPP session of {} is back.", local));
          Greet(account);
        } else {
          Warn(fmt::format("The XMPP session of {} is lost: {}.", local, text));
          account.seen.clear();
          for (const Setup::Peer& peer : setup().peers()) Reflect(FindProxy(peer.identity()));
        }
      }
    }
  }

  void Hear(const std::string& local, Account& account, const Stanza& stanza) {
    if (stanza.kind == "iq" && stanza.type == "get" && stanza.from.find('@') == std::string::npos) {
      return Send(account, {.kind = "iq", .type = "result", .id = stanza.id, .to = stanza.from});
    }
    Agent* proxy = FindProxy(stanza.account());
    if (proxy == nullptr) {
      if (stanza.kind != "message") return;
      return WarnOnce(fmt::format(
          "Turned away a message from {:.80}, which is not among the peers.", stanza.account()));
    }
    if (stanza.kind == "presence") HearPresence(account, *proxy, stanza);
    if (stanza.kind == "message") HearMessage(local, *proxy, stanza);
  }

  // The server acknowledges a subscription with an `unavailable` that names no resource.
  void HearPresence(Account& account, Agent& proxy, const Stanza& stanza) {
    if (stanza.type == "subscribe") {
      Send(account, {.kind = "presence", .type = "subscribed", .to = stanza.account()});
      Send(account, {.kind = "presence", .type = "subscribe", .to = stanza.account()});
    }
    if (stanza.type == "unavailable") account.seen.erase(stanza.from);
    if (!stanza.type.empty()) return Reflect(&proxy);
    account.seen[stanza.from] = stanza;
    proxy.contacts().SetStatus(StatusIn(stanza));
  }

  // A peer is there for as long as any of its resources is.
  void Reflect(Agent* proxy) {
    if (proxy == nullptr) return;
    for (const auto& [local, account] : accounts_) {
      for (const auto& [resource, presence] : account.seen) {
        if (FindProxy(presence.account()) == proxy)
          return proxy->contacts().SetStatus(StatusIn(presence));
      }
    }
    proxy->contacts().Publish({.available = false});
  }

  void HearMessage(const std::string& local, Agent& proxy, const Stanza& stanza) {
    if (stanza.type == "error") {
      if (const auto bounced = remembered_.extract(stanza.id))
        Return(proxy.name(), bounced.mapped(), "unreachable");
      return;
    }
    if (stanza.text.empty() && stanza.metadata.empty()) return;  // A chat program's small talk.
    try {
      Message message = ToMessage(stanza);
      message.receivers = {local};
      if (!proxy.Send(message)) Object(local, stanza, "failure", local + " is not in the run");
    } catch (const LogicError& error) {
      WarnOnce(fmt::format("Could not read a message from {}: {}", proxy.name(), error.what()));
      Object(local, stanza, "not-understood", "its content cannot be read");
    }
  }

  // An objection to an objection could go on for ever.
  void Object(const std::string& local, Stanza stanza, const char* performative,
              std::string cause) {
    const std::string act = stanza.metadata["performative"];
    if (act == "failure" || act == "not-understood") return;
    Stanza objection{
        .kind = "message", .type = "chat", .to = stanza.from, .text = std::move(cause)};
    objection.metadata = {{"performative", performative}};
    objection.metadata.insert(stanza.metadata.extract("_thread_node"));
    Send(accounts_.at(local), objection);
  }

  std::map<std::string, Account> accounts_;  // By the name of the run's own agent.
  std::uint64_t sent_ = 0;
  std::map<std::string, Message> remembered_;
};

}  // namespace
}  // namespace tandem::gateway

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  return tandem::gateway::GatewayMain<tandem::gateway::XmppGateway>({argv, argv + argc});
}
