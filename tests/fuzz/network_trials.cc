#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/fipa/content.h"
#include "agents/gateway/http/envelope.h"
#include "agents/gateway/http/interpreter.h"
#include "agents/gateway/xmpp/stanza.h"
#include "agents/platform/agent_host.h"
#include "agents/platform/codec.h"
#include "agents/platform/switchboard.h"
#include "agents/remote/customs.h"
#include "agents/remote/tether.h"
#include "tests/fuzz/trials.h"

namespace tandem::testing {
namespace {

// Gives nothing if `read` says no, as it may.
template <class Read>
std::optional<std::invoke_result_t<Read>> IfReadable(Read read) {
  try {
    return read();
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void TryAcl(const std::string& text) {
  const auto message = IfReadable([&] { return fipa::ReadAcl(text); });
  if (!message) return;
  const std::string written = WriteAcl(*message);
  const auto again = IfReadable([&] { return fipa::ReadAcl(written); });
  // Writing adds a level to each agent's name, which counts toward the reader's limit.
  if (again && WriteAcl(*again) != written)
    throw std::logic_error(written + " reads back otherwise");
  const gateway::Setup setup;
  const gateway::Interpreter interpreter(setup);
  IfReadable([&] { return interpreter.Outward(interpreter.Inward(*message, {}), "peer", {}); });
}

void TryContent(const std::string& text) {
  for (const char* language : {fipa::kSl0, fipa::kRdf0}) {
    const auto term = IfReadable([&] { return fipa::ReadContent(language, text); });
    if (!term) continue;
    static_cast<void>(ToString(*term));
    static_cast<void>(Decode(Encode(*term)));
    static_cast<void>(DescriptionIn(*term));
    for (const char* other : {fipa::kSl0, fipa::kRdf0}) {
      IfReadable([&] { return fipa::ReadContent(other, fipa::WriteContent(other, *term)); });
    }
  }
}

void TryTransports(const std::string& text) {
  IfReadable([&] { return gateway::Unwrap("multipart/mixed; boundary=b", text, {}); });
  const gateway::Stanza stanza = gateway::ReadStanza(text);
  static_cast<void>(StatusIn(stanza));
  IfReadable([&] { return gateway::ToStanzas(ToMessage(stanza)); });
  wire::Carrier carrier;
  if (carrier.ParseFromString(text)) IfReadable([&] { return remote::Tether().Hear(carrier); });
}

class Bin final : public Outbox {
 public:
  void Post(const std::string& /*from*/, const std::string& /*to*/, Parcel /*parcel*/) override {}
  [[nodiscard]] bool has_posted() const override { return false; }
};

// Whatever passes the gate must harm neither the hub nor the agent that it is for. That agent has
// no standard actions, since it would be within its rights to do what it is told.
void TryAnswer(const std::string& text) {
  wire::Consignment consignment;
  if (!consignment.ParseFromString(text)) return;
  auto answer = IfReadable([&] {
    Packet<wire::ToHub> packet = remote::Unstow(*consignment.mutable_to_hub(), consignment);
    remote::Screen(packet, {.senders = {"f"}});
    return packet;
  });
  if (!answer) return;
  const auto joining = [](const std::string& name) {
    Parcel parcel = Encode(wire::Membership::AGENT_JOINS);
    parcel.envelope.set_from(name);
    return std::vector{parcel};
  };
  Switchboard hub([](const std::string&, Channel, std::string_view) {});
  Publisher publisher;
  publisher.set_watched(true);
  TrafficProbe probe(publisher);
  hub.set_probe(&probe);
  hub.AddZone("z");
  hub.AddParticipant("near");
  hub.Route({}, {{"far", joining("f")}, {"near", joining("n")}});
  hub.Route({}, {{"far", std::move(answer->parcels)}});
  Bin bin;
  AgentHost host(bin, 1);
  host.Spawn("n").Add<BdiBehaviour>();
  host.TakeTurn({}, std::move(hub.TakeMail()["near"]));
}

std::string AnswerWith(std::vector<Parcel> parcels) {
  wire::Consignment consignment;
  consignment.mutable_to_hub()->mutable_yield();
  for (Parcel& parcel : parcels) {
    parcel.envelope.set_from("f");
    parcel.envelope.set_to("n");
    *consignment.mutable_to_hub()->add_envelopes() = parcel.envelope;
  }
  return consignment.SerializeAsString();
}

}  // namespace

void TryNetworkReaders(const std::string& text) {
  for (const auto trial : {TryAcl, TryContent, TryTransports, TryAnswer}) trial(text);
}

std::vector<std::string> NetworkSamples() {
  const Term action = agentspeak::ParseTerm(
      "result(action(kim, sell(book[title(\"Emma\")], set([1.5, ~on(a, b)]), 'date-time'(5))), "
      "[x])");
  const fipa::AclMessage acl{.performative = "request",
                             .sender = {"a@P", {"http://h/acc"}, {{"ams@P"}}},
                             .receivers = {{"b@Q"}},
                             .content = fipa::WriteContent(fipa::kSl0, action),
                             .language = fipa::kSl0,
                             .reply_by = fipa::Date(),
                             .extras = {{"kqml-performative", "tell"}}};
  const std::string answer = AnswerWith(
      {Encode(MakeMessage("n", "tell", action)),
       Encode(MakeMessage("n", "askAll", agentspeak::ParseTerm("p(X) & X > 1 + 2"))),
       Encode(PresenceNotice()), Encode(Listing{"f", Description{.services = {{"s"}}}})});
  const std::string posting =
      "--b\r\n\r\n<envelope><params><intended-receiver/></params></"
      "envelope>\r\n--b\r\n\r\n(inform)\r\n--b--";
  return {WriteAcl(acl),
          acl.content,
          fipa::WriteContent(fipa::kRdf0, action),
          posting,
          WriteStanza(gateway::ToStanzas(MakeMessage("", "tell", action)).at(0)),
          answer};
}

std::vector<std::string> AnswersWithOddTerms() {
  const std::vector<Term> parts =
      ToVector(agentspeak::ParseTerm(R"([1, "s", a, f(a), [], [a | T], X])"));
  constexpr std::array kActs = {"tell",   "untell", "achieve", "unachieve",
                                "askOne", "askAll", "askHow",  "tellHow"};
  Random random(1, "odd terms");
  std::vector<std::string> answers;
  for (int trial = 0; trial < 20'000; ++trial) {
    const auto& [name, op, arity] = kOperators[random.Index(kOperators.size())];
    std::vector<Term> args(arity);
    for (Term& arg : args) arg = parts[random.Index(parts.size())];
    const Term odd = random.Index(2) == 0 ? Term::Structure(Symbol(name), args)
                                          : Term::Expression(Symbol(name), args);
    // One act each, since a rule that is told and then asked of may rightly never end.
    const char* act = kActs[random.Index(kActs.size())];
    answers.push_back(AnswerWith(
        {Encode(MakeMessage("n", act, Literal("p", odd))), Encode(MakeMessage("n", act, odd))}));
  }
  return answers;
}

}  // namespace tandem::testing
