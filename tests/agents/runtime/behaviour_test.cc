#include <gmock/gmock.h>

#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/state_machine.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Behaviours : public ::testing::Test {
 protected:
  // A body that notes when it runs, and then takes `duration`.
  BehaviourBody Noting(Duration duration = 0s) {
    return [this, duration](Behaviour& self) -> Task<> {
      times_.push_back(self.agent().now());
      co_await Sleep(duration);
    };
  }

  static StateMachine::State StateThatGoesTo(const char* next, const std::string& name,
                                             std::vector<std::string> declared) {
    return {name, std::move(declared), [next]() -> Task<std::string_view> { co_return next; }};
  }

  std::vector<Time> times_;
  Society society_;
  Agent& agent_ = society_.Spawn("a");
};

TEST_F(Behaviours, AOneShotRunsOnceAndATimeoutRunsOnceLater) {
  const auto once = agent_.Add<OneShot>("once", Noting());
  agent_.Add<Timeout>("later", 3s, Noting());

  EXPECT_EQ(society_.Run(), LocalPlatform::Ending::kQuiet);
  EXPECT_THAT(times_, ElementsAre(0s, 3s));
  EXPECT_TRUE(once->done());
}

TEST_F(Behaviours, ALoopOverTasksThatNeverWaitOverflowsNoStack) {
  constexpr int kRounds = 1000000;
  int sum = 0;
  agent_.Add<OneShot>("count", [&sum](Behaviour&) -> Task<> {
    const auto one = []() -> Task<int> { co_return 1; };
    for (int i = 0; i < kRounds; ++i) sum += co_await one();
  });
  society_.Run();
  EXPECT_EQ(sum, kRounds);
}

TEST_F(Behaviours, ACyclicRepeatsUntilItIsKilled) {
  const auto cyclic = agent_.Add<Cyclic>("again", Noting(1s));
  society_.Run(2500ms);
  cyclic->Kill();

  EXPECT_EQ(society_.Run(), LocalPlatform::Ending::kQuiet);
  EXPECT_THAT(times_, ElementsAre(0s, 1s, 2s));
}

TEST_F(Behaviours, APeriodicKeepsToItsGridAndSkipsTicksThatItMisses) {
  agent_.Add<Periodic>("slow", 1s, Noting(1500ms));
  society_.Run(5s);
  EXPECT_THAT(times_, ElementsAre(0s, 2s, 4s));
}

TEST_F(Behaviours, APausedOneGetsNoTurnsUntilItIsResumed) {
  const auto ticking = agent_.Add<Periodic>("tick", 1s, Noting());
  agent_.Add<OneShot>("switch", [&](Behaviour&) -> Task<> {
    co_await Sleep(1500ms);
    ticking->Pause();
    co_await Sleep(10s);
    ticking->Resume();
  });
  society_.Run(12s);
  EXPECT_THAT(times_, ElementsAre(0s, 1s, 11500ms, 12s));
}

TEST_F(Behaviours, KillingOneDestroysItsLocalsWhereItWaits) {
  bool cleaned = false;
  const auto waiter = agent_.Add<OneShot>("waiter", [&](Behaviour&) -> Task<> {
    const Cleanup cleanup([&] { cleaned = true; });
    co_await Sleep(kForever);
  });
  society_.Run();
  EXPECT_FALSE(cleaned);

  waiter->Kill();
  society_.Run();
  EXPECT_TRUE(cleaned);
}

TEST_F(Behaviours, OneThatNeverRestsHoldsNeitherTheOthersNorTheClock) {
  agent_.Add<Cyclic>("busy", [](Behaviour&) -> Task<> { co_return; });
  agent_.Add<Timeout>("later", 1005ms, Noting());

  EXPECT_EQ(society_.Run(2s), LocalPlatform::Ending::kTimeLimit);
  EXPECT_THAT(times_, ElementsAre(1005ms));
}

TEST_F(Behaviours, OneWaitsForABeliefThatAnotherWrites) {
  const auto reader = agent_.Add<OneShot>("reader", [&](Behaviour&) -> Task<> {
    co_await Until("the door", [&] { return agent_.beliefs().Ask("open"_t).has_value(); });
    times_.push_back(agent_.now());
  });
  agent_.Add<Timeout>("writer", 2s, [&](Behaviour&) -> Task<> {
    agent_.beliefs().Add("open"_t);
    co_return;
  });
  society_.Run(1s);
  EXPECT_EQ(reader->waiting_for()->text, "the door");
  society_.Run();
  EXPECT_THAT(times_, ElementsAre(2s));
}

TEST_F(Behaviours, AnExceptionNamesTheAgentAndTheBehaviour) {
  agent_.Add<OneShot>("faulty", [](Behaviour& self) -> Task<> { co_await self.Receive(); });
  EXPECT_THAT([&] { society_.Run(); }, ThrowsMessage<std::runtime_error>(
                                           HasSubstr("a's behaviour 'faulty' threw: Receive()")));
}

TEST_F(Behaviours, AStateMachineFollowsItsTransitionsToTheEnd) {
  const auto machine = agent_.Add<StateMachine>("lights");
  Lines visited;
  const auto visit = [&]() -> Task<std::string_view> {
    visited.push_back(machine->current()->name);
    co_await Sleep(1s);
    co_return visited.size() == 3 ? StateMachine::kEnd : machine->current()->transitions[0];
  };
  machine->AddState({"red", {"green"}, visit});
  machine->AddState({"green", {"red"}, visit});

  society_.Run();
  EXPECT_THAT(visited, ElementsAre("red", "green", "red"));
  EXPECT_TRUE(machine->done());
}

TEST_F(Behaviours, AStateMachineRefusesATransitionThatWasNotDeclared) {
  agent_.Add<StateMachine>("m")->AddState(StateThatGoesTo("one", "one", {}));
  EXPECT_THAT([&] { society_.Run(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no transition from 'one' to 'one'")));
}

TEST_F(Behaviours, AStateMachineFindsAMissingStateBeforeItStarts) {
  agent_.Add<StateMachine>("m")->AddState(StateThatGoesTo("", "one", {"tow"}));
  EXPECT_THAT([&] { society_.Run(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no state 'tow'")));
}

TEST_F(Behaviours, EachGetsTheMessagesThatItsTemplateMatches) {
  const Template request = Template::Performative("request");
  const Template of_cell = Template::Equal(&Message::ontology, "cell");
  std::map<std::string, std::string> got;
  const auto listen = [&](const std::string& name, Template wanted) {
    agent_
        .Add<Cyclic>(name,
                     [&](Behaviour& self) -> Task<> {
                       const std::optional<Message> message = co_await self.Receive();
                       got[self.name()] += ToString(message->content[0]);
                     })
        ->Accept(std::move(wanted));
  };
  listen("and", request & of_cell);
  listen("or", request | of_cell);
  listen("xor", request ^ of_cell);
  listen("not", !request);
  listen("content", Template::Content("n(2)"_t) & Template::Sender("b"));

  Agent& sender = society_.Spawn("b");
  for (int i = 0; i < 4; ++i) {
    Message message = MakeMessage("a", i % 2 == 1 ? "request" : "inform", Literal("n", i));
    message.ontology = i >= 2 ? "cell" : "";
    sender.Send(message);
  }
  society_.Run();

  EXPECT_EQ(got, (std::map<std::string, std::string>{
                     {"and", "3"}, {"or", "123"}, {"xor", "12"}, {"not", "02"}, {"content", "2"}}));
}

TEST_F(Behaviours, ReceiveGivesNothingWhenItsTimeRunsOut) {
  agent_
      .Add<OneShot>("listener",
                    [&](Behaviour& self) -> Task<> {
                      const std::optional<Message> message = co_await self.Receive(4s);
                      if (!message) times_.push_back(agent_.now());
                    })
      ->Accept(Template::Any());
  society_.Run();
  EXPECT_THAT(times_, ElementsAre(4s));
}

TEST_F(Behaviours, SendingToNobodyIsReported) {
  EXPECT_FALSE(agent_.Send(MakeMessage("nobody", "inform", "hello"_t)));
  EXPECT_TRUE(agent_.Send(MakeMessage("a", "inform", "hello"_t)));
}

TEST(Message, AReplyStaysInItsConversationAndGoesWhereItWasAsked) {
  const Message question{.sender = "ann",
                         .reply_to = "bo",
                         .protocol = "p",
                         .conversation_id = "c",
                         .reply_with = "q1"};
  const Message reply = question.Reply("agree", "yes"_t);

  EXPECT_THAT(reply.receivers, ElementsAre("bo"));
  EXPECT_EQ(reply.performative.name(), "agree");
  EXPECT_EQ(reply.protocol + reply.conversation_id + reply.in_reply_to, "pcq1");
}

}  // namespace
}  // namespace tandem::testing
