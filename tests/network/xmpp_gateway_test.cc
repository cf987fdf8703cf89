#include "agents/gateway/xmpp/client.h"
#include "agents/gateway/xmpp/stanza.h"
#include "tests/cells/own_cell.h"
#include "tests/network/ports.h"

namespace tandem::testing {
namespace {

using gateway::Stanza;
using gateway::XmppClient;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kPassword = "open-sesame-7";

// A Prosody of the test's own, on loopback. The test stands in for SPADE, and writes as that does.
class XmppGateway : public OwnCell {
 protected:
  void StartServer(const std::string& certified = "localhost") {
    folder_.Write(
        "prosody.cfg.lua",
        "run_as_root = true\ndata_path = '" + folder_ / "" + "'\ncertificates = '" + folder_ / "" +
            "'\nlog = {info = '/dev/stderr'}\ninterfaces = {'127.0.0.1'}\nc2s_ports = {" + port_ +
            "}\n"
            "modules_enabled = {'roster', 'saslauth', 'tls'}\nmodules_disabled = {'s2s', "
            "'s2s_auth_certs'}\n"
            "VirtualHost 'localhost'\nssl = {key = '" +
            folder_ / "tls.key" + "', certificate = '" + folder_ / "tls.crt" + "'}\n");
    const Command::Result made = Shell(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout tls.key -out "
        "tls.crt -subj /CN=" +
        certified + " -addext subjectAltName=DNS:" + certified +
        "\nfor name in shop buyer stranger; do\n"
        "prosodyctl --config \"$PWD/prosody.cfg.lua\" register $name localhost " +
        kPassword + "; done");
    ASSERT_EQ(made.status, 0) << made.out;
    Serve();
  }
  void Serve() {
    server_.emplace(Words{"prosody", "-F", "--config", folder_ / "prosody.cfg.lua"})
        .AwaitError("Activated service 'c2s'");
  }

  void DescribeShop(const std::string& plans, const std::string& trust = "certificates: tls.crt") {
    folder_.Write("shop.asl", plans);
    folder_.Write("shop.secret", std::string(kPassword) + "\r\n");
    Describe(
        "format: 1\nagents: {shop: {plans: shop.asl, contacts: [buyer]}}\ngateways:\n  xmpp:\n    "
        "server: 127.0.0.1:" +
        port_ + "\n    " + trust +
        "\n    agents: {shop: {account: shop@localhost, password_file: shop.secret}}\n"
        "    peers: {buyer: buyer@localhost, ghost: nobody@localhost}\n");
  }

  [[nodiscard]] XmppClient::Login LoginOf(const std::string& name) const {
    return {{"127.0.0.1", std::stoi(port_)}, folder_ / "tls.crt", name + "@localhost", kPassword};
  }
  static void Say(XmppClient& client, const std::string& body,
                  const std::map<std::string, std::string>& metadata) {
    std::string form;
    for (const auto& [key, value] : metadata)
      form += "<field var='" + key + "'><value>" + value + "</value></field>";
    client.outgoing.Put("<message to='shop@localhost' type='chat'><body>" + body +
                        "</body><x xmlns='jabber:x:data' type='form'>" + form +
                        "<title>spade:x:metadata</title></x></message>");
  }
  // It grants each subscription on the way, as SPADE does.
  static Stanza Hear(XmppClient& client, const std::string& kind, const std::string& text = "") {
    while (true) {
      Stanza stanza = gateway::ReadStanza(client.events.Await({}).value().text);
      if (stanza.type == "subscribe") {
        client.outgoing.Put(
            "<presence to='shop@localhost' type='subscribed'/><presence to='shop@localhost' "
            "type='subscribe'/>");
      }
      if (stanza.kind == kind && (text.empty() || stanza.text == text)) return stanza;
    }
  }

  std::string port_ = FreePort();
  std::optional<Command> server_;
};

TEST_F(XmppGateway, MessagesActsAndPresencePassBothWaysAndNoPasswordIsKept) {
  StartServer();
  DescribeShop(R"(
      !open. +!open <- .set_presence(open); fipa.serve(request, add(_, _, _)).
      +!add(X, Y, X + Y).
      +presence(buyer, Status) <- .print(Status).
      +!deliver(Shape, Count)[source(Buyer)] <- .send(Buyer, tell, delivered(Count)); .send(Buyer, tell, shape(Shape)).
      +done <- .send(ghost, tell, boo).
      +undelivered(Whom, _, _, Why) <- .print(Whom, " ", Why); .stopMAS.)");
  XmppClient buyer(LoginOf("buyer"));
  buyer.outgoing.Put("<presence><show>chat</show><status>IDLE</status></presence>");
  Command run(RunCommand(folder_.path(), {"--record", folder_ / "run.db"}));
  Hear(buyer, "presence", "open");
  EXPECT_EQ(run.AwaitLine(), "[shop] IDLE");

  XmppClient stranger(LoginOf("stranger"));
  Say(stranger, "done", {{"performative", "BDI"}, {"ilf_type", "tell"}});
  run.AwaitError("Turned away a message from stranger@localhost");
  Say(buyer, "deliver(square, 2)", {{"performative", "BDI"}, {"ilf_type", "achieve"}});
  EXPECT_EQ(Hear(buyer, "message").text, "delivered(2)");
  EXPECT_EQ(Hear(buyer, "message").metadata.at("ilf_type"), "tell");
  Say(buyer, "((add 1 2 ?sum))",
      {{"performative", "request"}, {"language", "fipa-sl0"}, {"_thread_node", "t1"}});
  const Stanza sum = Hear(buyer, "message", "((done (add 1 2 3)))");
  EXPECT_EQ(sum.metadata.at("_thread_node"), "t1");
  Say(buyer, "done", {{"performative", "BDI"}, {"ilf_type", "tell"}});

  const Command::Result result = run.Finish();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("ghost unreachable"));
  EXPECT_THAT(result.err,
              HasSubstr("tell of shape(square) would end a spade_bdi agent's reasoning"));
  EXPECT_THAT(result.err + folder_.Read("run.db") + folder_.Read("report.json"),
              Not(HasSubstr(kPassword)));
}

TEST_F(XmppGateway, ALostServerIsLoggedAndTheSessionMendsItself) {
  StartServer();
  DescribeShop("!go. +!go <- .print(ready). +!ping[source(Buyer)] <- .send(Buyer, tell, pong).");
  Command run(RunCommand(folder_.path(), {}));
  EXPECT_EQ(run.AwaitLine(), "[shop] ready");
  server_.reset();
  run.AwaitError("The XMPP session of shop is lost");
  Serve();
  run.AwaitError("The XMPP session of shop is back");
  XmppClient buyer(LoginOf("buyer"));
  buyer.outgoing.Put("<presence/>");
  Say(buyer, "ping", {{"performative", "BDI"}, {"ilf_type", "achieve"}});
  EXPECT_EQ(Hear(buyer, "message").text, "pong");
}

TEST_F(XmppGateway, AnUntrustedCertificateOrAWrongPasswordEndsTheRunWithTheCause) {
  StartServer();
  DescribeShop("", "");
  Run({}, 1);
  EXPECT_THAT(result_.err, HasSubstr("its certificate is not trusted"));
  DescribeShop("");
  folder_.Write("shop.secret", "wrong-word");
  Run({}, 1);
  EXPECT_THAT(result_.err, AllOf(HasSubstr("refused the account or its password"),
                                 Not(HasSubstr("wrong-word"))));
}

TEST_F(XmppGateway, ATrustedCertificateForAnotherNameIsRefused) {
  StartServer("elsewhere.test");
  DescribeShop("");
  Run({"--time-limit", "1"}, 1);
  EXPECT_THAT(result_.err, HasSubstr("its certificate is not trusted"));
}

TEST_F(XmppGateway, APasswordInTheScenarioIsRefusedAndNotShown) {
  DescribeShop("", "");
  folder_.Edit("scenario.yaml", "password_file: shop.secret", "password: hunter2");
  EXPECT_THAT(Errors(), AllOf(HasSubstr("use password_file or password_variable"),
                              Not(HasSubstr("hunter2"))));
}

}  // namespace
}  // namespace tandem::testing
