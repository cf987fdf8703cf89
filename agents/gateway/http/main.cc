// The gateway to other FIPA platforms, such as JADE, over HTTP.

#include <map>

#include <fmt/format.h>

#include "agents/fipa/content.h"
#include "agents/gateway/embassy.h"
#include "agents/gateway/http/interpreter.h"
#include "agents/gateway/http/post_office.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {
namespace {

class HttpGateway final : public Embassy {
 public:
  HttpGateway(HubLink& link, std::string name, Setup given)
      : Embassy(link, std::move(name), given), addressed_(std::move(given)) {
    if (addressed_.url().empty()) addressed_.set_url(office_.url());
    const Term transport = Literal("fipa.mts.mtp.http.std");
    const Term service =
        WithSlots("ap-service", {{"name", transport},
                                 {"type", transport},
                                 {"addresses", ToTerm(std::vector{addressed_.url()})}});
    scheduler().management().set_platform(
        WithSlots("ap-description", {{"name", Term::String(setup().platform())},
                                     {"ap-services", ToTerm(std::vector{service})}}));
    Warn(fmt::format("The platform {} is at {}.", setup().platform(), addressed_.url()));
  }

 private:
  [[nodiscard]] fipa::Date start() {
    return fipa::Date(
        std::chrono::floor<std::chrono::milliseconds>(scheduler().calendar().since_1970));
  }

  void Forward(const Setup::Peer& peer, const Message& message) override {
    const auto now = start() + std::chrono::floor<std::chrono::milliseconds>(scheduler().now());
    Posting posting = Wrap(interpreter_.Outward(message, peer.name(), start()), now);
    if (!office_.Send(peer.name(), ++sent_, std::move(posting))) {
      return Return(peer.name(), message, "link_full");
    }
    under_way_[sent_] = {peer.name(), message};
  }

  void Poll() override {
    for (const std::string& complaint : office_.complaints.TakeAll()) WarnOnce(complaint);
    for (const auto& [id, fault] : office_.receipts.TakeAll()) {
      const auto [peer, message] = std::move(under_way_.extract(id).mapped());
      if (fault.empty()) continue;
      Warn(peer, fmt::format("A message from {} did not arrive: {}.", message.sender, fault));
      Return(peer, message, "unreachable");
    }
    for (const fipa::AclMessage& arrival : office_.arrivals.TakeAll()) {
      for (const fipa::AgentId& receiver : arrival.receivers) Deliver(arrival, receiver.name);
    }
  }

  void Deliver(const fipa::AclMessage& arrival, const std::string& receiver) {
    Agent* proxy = FindProxy(arrival.sender.name);
    if (proxy == nullptr) {
      return WarnOnce("Turned away a message from " + arrival.sender.name +
                      ", whose agent here was killed.");
    }
    const std::string local = interpreter_.PlainName(receiver).value_or("");
    try {
      Message message = interpreter_.Inward(arrival, start());
      message.receivers = {local};
      if (Serves(local) && proxy->Send(std::move(message))) return;
      const Term absent = WithSlots("agent-identifier", {{"name", Term::Atom(receiver)}});
      const Term cause = Literal("internal-error", Term::String("Agent not found: " + receiver));
      Object(*proxy, arrival, Management::kManager, "failure", Literal("MTS-error", absent, cause));
    } catch (const LogicError& error) {
      WarnOnce(fmt::format("Could not read the content of a message from {}: {}", proxy->name(),
                           error.what()));
      Object(*proxy, arrival, Serves(local) ? local : Management::kManager, "not_understood",
             Literal("unrecognised-value", "content"));
    }
  }

  // An objection to an objection could go on for ever.
  void Object(const Agent& proxy, const fipa::AclMessage& arrival, const std::string& sender,
              std::string_view performative, const Term& reason) {
    if (arrival.performative == "failure" || arrival.performative == "not-understood") return;
    Setup::Peer peer;
    peer.set_name(proxy.name());
    Forward(peer, {.performative = Symbol(performative),
                   .sender = sender,
                   .content = reason,
                   .language = fipa::kSl0,
                   .protocol = arrival.protocol,
                   .conversation_id = arrival.conversation_id,
                   .in_reply_to = arrival.reply_with});
  }

  Setup addressed_;
  Interpreter interpreter_{addressed_};
  PostOffice office_{addressed_};
  std::uint64_t sent_ = 0;
  std::map<std::uint64_t, std::pair<std::string, Message>> under_way_;
};

}  // namespace
}  // namespace tandem::gateway

int main(int argc, char** argv) {
  return tandem::gateway::GatewayMain<tandem::gateway::HttpGateway>({argv, argv + argc});
}
