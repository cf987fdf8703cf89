#include <gmock/gmock.h>

#include "agents/gateway/http/envelope.h"
#include "agents/gateway/http/interpreter.h"
#include "agents/gateway/xmpp/stanza.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::Optional;

gateway::Setup CellAndBuyer() {
  gateway::Setup setup;
  setup.set_platform("cell");
  setup.set_url("http://here/acc");
  gateway::Setup::Peer& peer = *setup.add_peers();
  peer.set_name("buyer");
  peer.set_identity("b@P");
  peer.set_url("http://there/acc");
  return setup;
}

TEST(HttpTranslation, AgentSpeaksActsTravelAsOverJasonsBridge) {
  const gateway::Setup setup = CellAndBuyer();
  const gateway::Interpreter interpreter(setup);
  for (const auto& [act, fipas] : std::map<std::string, std::string>{{"tell", "inform"},
                                                                     {"achieve", "request"},
                                                                     {"askOne", "query-ref"},
                                                                     {"untell", "inform-ref"}}) {
    const fipa::AclMessage out =
        interpreter.Outward(MakeMessage("buyer", act, "on(a, \"b\")"_t), "buyer", {});
    EXPECT_EQ(out.performative, fipas);
    EXPECT_EQ(out.content, "on(a,\"b\")");
    EXPECT_EQ(interpreter.Inward(out, {}).performative.name(), act);
  }
}

TEST(HttpTranslation, NamesAndDeadlinesAreChangedInTheContentToo) {
  const gateway::Setup setup = CellAndBuyer();
  const gateway::Interpreter interpreter(setup);
  Message call = MakeMessage("buyer", "cfp", "pay(['agent-identifier'[name(clerk)]])"_t);
  call.reply_by = 2s;
  const fipa::AclMessage out = interpreter.Outward(call, "buyer", fipa::Date(1h));
  EXPECT_EQ(
      out.content,
      "((action (agent-identifier :addresses (sequence http://there/acc) :name b@P) (pay (sequence "
      "(agent-identifier :addresses (sequence http://here/acc) :name clerk@cell)))))");
  EXPECT_EQ(out.reply_by, fipa::Date(1h + 2s));
  const Message back = interpreter.Inward(out, fipa::Date(1h));
  EXPECT_EQ(back.content, Literal("action", "'agent-identifier'[name(buyer)]"_t, call.content));
  EXPECT_EQ(back.reply_by, 2s);
}

TEST(HttpTranslation, AContentThatHoldsTheBoundaryArrivesWhole) {
  const fipa::AclMessage message{.performative = "inform",
                                 .sender = {"a<&@Q"},
                                 .receivers = {{"b@P"}},
                                 .content = "x\r\n--tandem--\r\n"};
  const gateway::Posting posting = gateway::Wrap(message, {});
  EXPECT_EQ(gateway::Unwrap(posting.content_type, posting.body, {}), message);
  EXPECT_THROW(
      static_cast<void>(gateway::Unwrap(posting.content_type, posting.body.substr(0, 99), {})),
      LogicError);
}

TEST(XmppTranslation, EachKindOfActHasTheBodyThatSpadeBdiReads) {
  for (const auto& [message, body] : std::vector<std::pair<Message, std::string>>{
           {MakeMessage("", "tell", "piece(\"<cube>\")[source(self)]"_t), "piece(\"<cube>\")"},
           {MakeMessage("", "askHow", "{ +!pick(1) }"_t), "+!pick(1)"},
           {MakeMessage("", "tellHow", "{ @hi +!hi <- .print(1) }"_t), "@hi +!hi <- .print(1)."},
           {MakeMessage("", "untellHow", "hi"_t), "@hi"}}) {
    const gateway::Stanza stanza =
        gateway::ReadStanza(WriteStanza(gateway::ToStanzas(message).at(0)));
    EXPECT_EQ(stanza.text, body);
    EXPECT_EQ(stanza.metadata.at("performative"), "BDI");
    EXPECT_EQ(stanza.metadata.at("ilf_type"), message.performative.name());
    EXPECT_EQ(gateway::HarmToSpadeBdi(message), std::nullopt);
  }
}

TEST(XmppTranslation, WhatWouldKillOrMisleadASpadeBdiAgentIsKnown) {
  const auto harm = [](const char* act, const Term& content) {
    return gateway::HarmToSpadeBdi(MakeMessage("", act, content));
  };
  for (const Term& fatal : {"object(cube)"_t, "at(pos(1, 2))"_t, "n(\"a(b)\")"_t, "[ok, n(X)]"_t}) {
    EXPECT_THAT(harm("tell", fatal), Optional(HasSubstr("for good"))) << fatal;
  }
  EXPECT_THAT(harm("askOne", "ready"_t), Optional(HasSubstr("for good")));
  EXPECT_THAT(harm("tell", "pos(1, 2)"_t), Optional(HasSubstr("as one list")));
  EXPECT_THAT(harm("tell", "n(1)[conf(2)]"_t), Optional(HasSubstr("annotations")));
  EXPECT_EQ(harm("achieve", "n([1, \"a\"])"_t), std::nullopt);
  EXPECT_EQ(harm("inform", "object(cube)"_t), std::nullopt);
}

TEST(XmppTranslation, TextThatWouldCloseTheStreamIsRefused) {
  EXPECT_THAT(WriteStanza(gateway::Stanza{.kind = "message", .text = "größe"}), HasSubstr("größe"));
  for (const char* text : {"bell\a", "\xFF", "a\xFF"}) {
    EXPECT_THROW(static_cast<void>(WriteStanza(gateway::Stanza{.kind = "message", .text = text})),
                 LogicError);
  }
}

}  // namespace
}  // namespace tandem::testing
