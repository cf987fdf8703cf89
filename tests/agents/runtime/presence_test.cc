#include <gmock/gmock.h>

#include "agents/runtime/barrier.h"
#include "agents/runtime/basic_behaviours.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class Following : public ::testing::Test {
 protected:
  std::vector<Term> Seen() {
    society_.Run();
    return follower_.beliefs().AskAll("presence(_, _)[source(presence)]"_t);
  }
  static auto Is(const char* status) {
    return ElementsAre(
        agentspeak::ParseTerm("presence(owner, " + std::string(status) + ")[source(presence)]"));
  }
  auto Noting(const char* what) {
    return [this, what](const std::string& name) { calls_.push_back(what + name); };
  }

  Lines calls_;
  Society society_;
  Agent& owner_ = society_.Spawn("owner");
  Agent& follower_ = society_.Spawn("follower");
};

TEST_F(Following, ShowsEachStatusAsOneBeliefAndAsACallback) {
  const Subscription listening = follower_.contacts().Listen(
      {.on_change = [&](const std::string& name, const Presence& presence) {
        calls_.push_back(name + ' ' + ToString(presence.status));
      }});
  follower_.contacts().Subscribe("owner");
  EXPECT_THAT(Seen(), Is("available"));

  owner_.contacts().SetStatus("carrying(box)"_t);
  EXPECT_THAT(Seen(), Is("carrying(box)"));
  EXPECT_THAT(calls_, ElementsAre("owner available", "owner carrying(box)"));
}

TEST_F(Following, ShowsNothingUntilTheOwnerApproves) {
  const Subscription asked = owner_.contacts().Listen({.on_request = Noting("asked by ")});
  const Subscription told = follower_.contacts().Listen({.on_approved = Noting("approved by ")});
  owner_.contacts().SetStatus("idle"_t);
  follower_.contacts().Subscribe("owner");
  EXPECT_THAT(Seen(), IsEmpty());

  owner_.contacts().Approve("follower");
  EXPECT_THAT(Seen(), Is("idle"));
  EXPECT_THAT(calls_, ElementsAre("asked by follower", "approved by owner"));
}

TEST_F(Following, EndsWhenTheOwnerRefuses) {
  const Subscription told = follower_.contacts().Listen({.on_refused = Noting("refused by ")});
  follower_.contacts().Subscribe("owner");
  society_.Run();

  owner_.contacts().Refuse("follower");
  owner_.contacts().SetStatus("secret"_t);
  EXPECT_THAT(Seen(), IsEmpty());
  EXPECT_THAT(calls_, ElementsAre("refused by owner"));
}

TEST_F(Following, EndsWhenTheFollowerUnsubscribes) {
  const Subscription told = owner_.contacts().Listen({.on_unsubscribed = Noting("left by ")});
  follower_.contacts().Subscribe("owner");
  society_.Run();

  follower_.contacts().Unsubscribe("owner");
  owner_.contacts().SetStatus("idle"_t);
  EXPECT_THAT(Seen(), IsEmpty());
  EXPECT_THAT(calls_, ElementsAre("left by follower"));
}

TEST_F(Following, IsRetractedWhileTheOwnerIsUnavailableOrGone) {
  follower_.contacts().Subscribe("owner");
  owner_.contacts().Publish({false, "away"_t});
  EXPECT_THAT(Seen(), IsEmpty());
  EXPECT_EQ(follower_.contacts().Find("owner"), Presence({false, "away"_t}));

  owner_.contacts().SetStatus("back"_t);
  EXPECT_THAT(Seen(), Is("back"));
  owner_.Stop();
  EXPECT_THAT(Seen(), IsEmpty());
  society_.Spawn("owner").contacts().SetStatus("reborn"_t);
  EXPECT_THAT(Seen(), Is("reborn"));
}

TEST_F(Following, WaitsForAnAgentThatHasYetToJoin) {
  follower_.contacts().Subscribe("late");
  EXPECT_THAT(Seen(), IsEmpty());
  society_.Spawn("late");
  EXPECT_EQ(Seen().size(), 1);
}

TEST(Directory, ALeaseThatIsAlreadyOverEndsAtOnceAndDoesNotSetTheClockBack) {
  Society society;
  Agent& agent = society.Spawn("a");
  agent.Add<Timeout>("late", 5s, [](Behaviour& self) -> Task<> {
    self.agent().Register({.lease_end = 1s});
    co_return;
  });
  society.Run();
  EXPECT_EQ(society.now(), 5s);
  EXPECT_FALSE(agent.scheduler().directory().Find("a").description.has_value());
}

class Barriers : public ::testing::Test {
 protected:
  // A member that works for `delay` before each of two rounds, and then shows another status.
  Agent& AddMember(const std::string& name, Duration delay) {
    Agent& agent = society_.Spawn(name);
    agent.Add<OneShot>("work", [this, &agent, delay](Behaviour&) -> Task<> {
      Lines others = {"a", "b", "c"};
      std::erase(others, agent.name());
      Barrier barrier(agent.contacts(), "start", others);
      for (int round = 0; round < 2; ++round) {
        co_await Sleep(delay);
        co_await barrier.ArriveAndWait();
        agent.contacts().SetStatus("working"_t);
        passed_[agent.name()].push_back(agent.now());
      }
    });
    return agent;
  }

  std::map<std::string, std::vector<Time>> passed_;
  Society society_;
};

TEST_F(Barriers, HoldEveryMemberUntilTheSlowestArrivesInEachRound) {
  AddMember("a", 1s);
  AddMember("b", 3s);
  AddMember("c", 2s);
  society_.Run();
  const auto together = ElementsAre(3s, 6s);
  EXPECT_THAT(passed_, ElementsAre(Pair("a", together), Pair("b", together), Pair("c", together)));
}

TEST_F(Barriers, LetTheOthersThroughWhenAMemberLeaves) {
  AddMember("a", 1s);
  AddMember("b", 2s);
  AddMember("c", kForever).Add<Timeout>("quit", 5s, [](Behaviour& self) -> Task<> {
    self.agent().Stop();
    co_return;
  });
  society_.Run();
  EXPECT_THAT(passed_, ElementsAre(Pair("a", ElementsAre(5s, 7s)), Pair("b", ElementsAre(5s, 7s))));
}

TEST_F(Barriers, DoNotWaitForAMemberThatLeftBeforeTheyWereMade) {
  society_.Spawn("c").Stop();
  society_.Run();
  AddMember("a", 1s);
  AddMember("b", 1s);
  society_.Run();
  EXPECT_THAT(passed_["a"], ElementsAre(1s, 2s));
}

}  // namespace
}  // namespace tandem::testing
