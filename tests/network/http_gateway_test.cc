#include <httplib.h>

#include "agents/gateway/http/envelope.h"
#include "agents/gateway/tray.h"
#include "tests/cells/own_cell.h"
#include "tests/network/ports.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// The test stands in for a JADE platform called P, and writes as that does.
class HttpGateway : public OwnCell {
 protected:
  HttpGateway() {
    platform_.Post("/acc", [this](const httplib::Request& request, httplib::Response&) {
      heard_.Put(gateway::Unwrap(request.get_header_value("Content-Type"), request.body, {}));
    });
    platform_port_ = std::to_string(platform_.bind_to_any_port("127.0.0.1"));
    listener_ = std::jthread([this] { platform_.listen_after_bind(); });
    while (!platform_.is_running()) std::this_thread::yield();
  }
  ~HttpGateway() override { platform_.stop(); }

  static std::string Gateway(const std::string& platform, const std::string& port,
                             const std::string& agents,
                             const std::map<std::string, std::string>& peers,
                             const std::string& their_port) {
    std::string yaml = "gateways:\n  http:\n    listen: 127.0.0.1:" + port +
                       "\n    platform: " + platform + "\n    agents: " + agents + "\n    peers:\n";
    for (const auto& [name, full] : peers) {
      yaml += "      " + name + ": {name: " + full + ", url: 'http://127.0.0.1:" + their_port +
              "/acc'}\n";
    }
    return yaml;
  }

  void StartShop() {
    Describe("format: 1\nagents: {shop: {plans: shop.asl}, hidden: {plans: hidden.asl}}\n" +
             Gateway("cell", port_, "[shop, df, ams]", {{"buyer", "buyer@P"}}, platform_port_));
    folder_.Write("shop.asl",
                  R"(!open. +!open <- .df_register(pieces); fipa.serve(contract_net, sell(_)).
                                 bid(sell(_), 7). +!sell(What)[source(Buyer)] <- .print(What, " to ", Buyer).)");
    folder_.Write("hidden.asl", R"(!go. +!go <- .df_register(pieces); .send(buyer, tell, secret).
                                   +undelivered(_, _, _, Why) <- .print(Why). +Any <- .print(Any).)");
    run_.emplace(RunCommand(folder_.path(), {}));
    EXPECT_EQ(run_->AwaitLine(), "[hidden] not_served");
  }

  int Post(const std::string& act, const std::string& from, const std::string& to,
           const std::string& rest) {
    const std::string body =
        "This is not part of the MIME multipart encoded message.\r\n--b1\r\nContent-Type: "
        "application/xml\r\n\r\n"
        "<?xml version=\"1.0\"?>\n<envelope><params "
        "index=\"1\"><date>20261225Z172507550</date><intended-receiver>"
        "<agent-identifier><name>" +
        to +
        "</name></agent-identifier></intended-receiver></params></envelope>\r\n"
        "--b1\r\nContent-Type: application/text\r\n\r\n(" +
        act + " :sender ( agent-identifier :name " + from +
        " :addresses (sequence http://127.0.0.1:1/elsewhere )) :conversation-id c1 " + rest +
        ")\r\n--b1--\r\n\r\n";
    const httplib::Result result =
        httplib::Client("127.0.0.1", std::stoi(port_))
            .Post("http://127.0.0.1:" + port_ + "/acc", body, "multipart/mixed ; boundary=\"b1\"");
    return result ? result->status : 0;
  }
  fipa::AclMessage Ask(const std::string& act, const std::string& to, const std::string& content) {
    EXPECT_EQ(Post(act, "buyer@P", to, ":language fipa-sl0 :content \"" + content + '"'), 200);
    return heard_.Await({}).value();
  }

  std::string port_ = FreePort();
  std::string platform_port_;
  gateway::Tray<fipa::AclMessage> heard_;
  httplib::Server platform_;
  std::jthread listener_;
  std::optional<Command> run_;
};

TEST_F(HttpGateway, APeerFindsTheServedAgentsInTheDirectoryAndRunsAContractNet) {
  StartShop();
  const fipa::AclMessage found =
      Ask("REQUEST", "df@cell",
          "((action (agent-identifier :name df@cell) (search (df-agent-description) "
          "(search-constraints :max-results -1))))");
  EXPECT_THAT(found.content,
              AllOf(HasSubstr("(sequence http://127.0.0.1:" + port_ + "/acc) :name shop@cell"),
                    Not(HasSubstr("hidden"))));
  const std::string task = "((action (agent-identifier :name shop@cell) (sell square)))";
  const fipa::AclMessage bid = Ask("CFP", "shop@cell", task);
  EXPECT_EQ(bid.performative + bid.content + bid.conversation_id, "propose(7)c1");
  EXPECT_THAT(Ask("ACCEPT-PROPOSAL", "shop@cell", task).content, HasSubstr("((done (action "));
  EXPECT_EQ(run_->AwaitLine(), "[shop] square to buyer");
}

TEST_F(HttpGateway, OnlyTheListedPeersReachOnlyTheListedAgents) {
  StartShop();
  EXPECT_EQ(Post("inform", "stranger@P", "shop@cell", ""), 403);
  EXPECT_EQ(Post("shout", "buyer@P", "shop@cell", ""), 400);
  EXPECT_THAT(Ask("inform", "hidden@cell", "(hello)").content,
              HasSubstr("Agent not found: hidden@cell"));
  EXPECT_THAT(
      Ask("request", "ams@cell", "((action a (deregister (ams-agent-description :name hidden))))")
          .content,
      HasSubstr("not-registered"));
  EXPECT_THAT(
      Ask("request", "ams@cell", "((action a (deregister (ams-agent-description :name buyer))))")
          .content,
      HasSubstr("unauthorised"));
  EXPECT_EQ(Ask("request", "shop@cell", "((unclosed").performative, "not-understood");
}

TEST_F(HttpGateway, PlansSearchAnotherPlatformAndAwardWorkThereAndAreToldWhenItIsDown) {
  const std::string their_port = FreePort();
  Describe("format: 1\nagents: {boss: {plans: boss.asl}}\n" +
           Gateway("here", port_, "[boss]", {{"their_df", "df@there"}, {"maker", "smith@there"}},
                   their_port));
  folder_.Write("boss.asl", R"(
      !go. +!go <- fipa.search(their_df, forging, Makers);
          fipa.contract_net(Makers, forge("nail"), 60000, _, [inform(Maker, _)]); .print(Maker); .stopMAS.
      -!go : tried <- .wait(50); !go.
      -!go[error_msg(Why)] <- +tried; .print(Why); !go.)");
  folder_.Write("there.yaml",
                "format: 1\nagents: {smith: {plans: smith.asl}}\n" +
                    Gateway("there", their_port, "[smith, df]", {{"client", "boss@here"}}, port_));
  folder_.Write("smith.asl",
                R"(!open. +!open <- .df_register(forging); fipa.serve(contract_net, forge(_)).
                                bid(_, 1). +!forge(What)[source(For)] <- .print(What, " for ", For).)");
  Command here(RunCommand(folder_.path(), {}));
  EXPECT_THAT(here.AwaitLine(), HasSubstr("unreachable"));
  Command there({kTandem, "run", folder_ / "there.yaml", "--headless"});
  EXPECT_EQ(there.AwaitLine(), "[smith] nail for client");
  EXPECT_EQ(here.AwaitLine(), "[boss] maker");
  EXPECT_EQ(here.Finish().status, 0);
}

}  // namespace
}  // namespace tandem::testing
