#include "agents/gateway/embassy.h"

#include <gmock/gmock.h>

#include "tests/support/threaded_run.h"

namespace tandem::testing {
namespace {

// It has no network. It ends the agent of its one peer, and then has things to say.
class BereftEmbassy final : public gateway::Embassy {
 public:
  using Embassy::Embassy;

 private:
  void Forward(const gateway::Setup::Peer& /*peer*/, const Message& /*message*/) override {}
  void Poll() override {
    if (Agent* proxy = FindProxy("b@P")) {
      Warn("buyer", "before");
      return proxy->Stop();
    }
    Warn("buyer", "after");
    WarnOnce("of no peer");
  }
};

TEST(Embassy, ItsWarningsAreStillPrintedOnceThePeersAgentHasBeenKilled) {
  ThreadedRun run(10 * gateway::Embassy::kPollPeriod);
  run.AddAgents("clerk", [](AgentHost& host) { host.Spawn("clerk"); });
  run.Add("the gateway", [](HubLink& link) {
    gateway::Setup setup;
    gateway::Setup::Peer& peer = *setup.add_peers();
    peer.set_name("buyer");
    peer.set_identity("b@P");
    return std::make_unique<BereftEmbassy>(link, "the gateway", std::move(setup));
  });
  run.Run();
  for (const char* line : {"[buyer] before", "[the gateway] after", "[the gateway] of no peer"}) {
    EXPECT_THAT(run.printed, ::testing::Contains(line));
  }
}

}  // namespace
}  // namespace tandem::testing
