#include <gmock/gmock.h>

#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/composites.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

class Composites : public ::testing::Test {
 protected:
  // It takes that long, and then prints its name and the time in seconds.
  static void AddChore(Composite& whole, const std::string& name, Duration length) {
    whole.Add<Timeout>(name, length, [](Behaviour& self) -> Task<> {
      self.agent().Print(self.name() + '@' + std::to_string(self.agent().now() / 1s));
      co_return;
    });
  }

  Society society_;
  Agent& agent_ = society_.Spawn("a");
};

TEST_F(Composites, ASequenceWaitsForAllOfAParallelPart) {
  const auto day = agent_.Add<Sequential>("day");
  AddChore(*day, "wake", 1s);
  const auto breakfast = day->Add<Parallel>("breakfast");
  AddChore(*breakfast, "tea", 3s);
  AddChore(*breakfast, "toast", 2s);
  AddChore(*day, "leave", 1s);
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("wake@1", "toast@3", "tea@4", "leave@5"));
  EXPECT_TRUE(agent_.behaviours().empty());
}

TEST_F(Composites, AParallelOneEndsWhenEnoughHaveAndKillsTheRest) {
  const auto race = agent_.Add<Parallel>("race", 2);
  for (const int seconds : {3, 1, 2}) AddChore(*race, "runner", seconds * 1s);
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("runner@1", "runner@2"));
  EXPECT_TRUE(race->done());
}

TEST_F(Composites, PausingResumingAndKillingReachTheParts) {
  const auto all = agent_.Add<Sequential>("all");
  for (const char* name : {"first", "second", "third"})
    AddChore(*all->Add<Parallel>("inner"), name, 2s);
  society_.Run(1s);
  all->Pause();
  agent_.Add<Timeout>("resumer", 4s, [&](Behaviour&) -> Task<> {
    all->Resume();
    co_await Sleep(3s);
    all->Kill();
  });
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("first@5", "second@7"));
  EXPECT_TRUE(agent_.behaviours().empty());
}

TEST_F(Composites, APartKeepsTheMailThatCameBeforeItsTurn) {
  const auto all = agent_.Add<Sequential>("all");
  AddChore(*all, "first", 2s);
  all->Add<OneShot>("reader",
                    [](Behaviour& self) -> Task<> {
                      const std::optional<Message> message = co_await self.Receive(1s);
                      self.agent().Print(ToText(message.value().content));
                    })
      ->Accept(Template::Any());
  agent_.Send(MakeMessage("a", "inform", "early"_t));
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("first@2", "early"));
}

}  // namespace
}  // namespace tandem::testing
