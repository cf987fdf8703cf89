#include "agents/plans/plans.h"

#include <gmock/gmock.h>

#include "agents/logic/listeners.h"
#include "tests/support/society.h"

namespace tandem::plans {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Belief<"stock", std::string, int> stock;
constexpr Belief<"price", std::string, double> price;
constexpr Belief<"recalled", std::string> recalled;
constexpr Latest<"level", int> level;
constexpr Signal<"ping", int> ping;
constexpr Goal<"work", int> work;
constexpr Goal<"twice", int, int> twice;

constexpr Var<"Item", std::string> Item;
constexpr Var<"N", int> N;
constexpr Var<"M", int> M;
constexpr Var<"Cost", double> Cost;
constexpr Result<"Answer", int> Answer;

class CppPlans : public ::testing::Test {
 protected:
  Mind Spawn(const std::string& program = "", const std::string& name = "a") {
    return Mind(society_.SpawnMind(name, program).agent());
  }
  const tandem::testing::Lines& Printed() {
    society_.Run();
    return society_.printed;
  }

  static auto Say(std::string words) {
    return [words = std::move(words)](Self& me, int n) {
      me.agent().Print(words + ' ' + std::to_string(n));
    };
  }

  tandem::testing::Society society_;
};

TEST_F(CppPlans, ABeliefTriggersPlansWhenItIsAddedAndRemoved) {
  Mind mind = Spawn();
  mind.On(stock(any, N)).Run(Say("added"));
  mind.OnRemoved(stock(any, N)).Run(Say("removed"));
  mind.Add(stock("nut", 3));
  mind.Add(stock("nut", 3));
  EXPECT_TRUE(mind.Believes(stock("nut", any)));
  EXPECT_TRUE(mind.Remove(stock("nut", any)));
  EXPECT_FALSE(mind.Remove(stock("nut", any)));
  EXPECT_THAT(Printed(), ElementsAre("added 3", "removed 3"));
}

TEST_F(CppPlans, ASignalIsHandledEachTimeAndNeverKept) {
  Mind mind = Spawn("+!look <- .count(ping(_), N); .print(N, \" kept\").");
  mind.On(ping(N)).Run(Say("ping"));
  mind.Raise(ping(1));
  mind.Raise(ping(1));
  mind.Start(Goal<"look">()());
  EXPECT_THAT(Printed(), ElementsAre("ping 1", "ping 1", "0 kept"));
}

TEST_F(CppPlans, APlainBodyRunsAndFailsAlikeWhetherOrNotItsIntentionIsMade) {
  const auto run = [](bool has_chooser) {
    tandem::testing::Society society;
    BdiBehaviour& bdi = society.SpawnMind("a", R"(
        !go. +!go <- .wait(1); +ping(2); +ping(x); +ping(_); .print(busy); .wait(1); +ping(3); +ping(0).
        +ping(X) <- .print(other).)");
    if (has_chooser) bdi.choices().plan = [](const Trigger&, std::span<const Option>) { return 0; };
    const std::shared_ptr<const Plan> other = bdi.reasoner().plans().all().back();
    bdi.reasoner().plans().Remove(*other);
    Mind mind(bdi.agent());
    mind.On(ping(N)).Run([](Self& me, int n) {
      if (n == 0) throw std::runtime_error("no power");
      Say(me.sender())(me, n);
    });
    bdi.AddPlan(other);
    for (const int n : {1, 0}) mind.Raise(ping(n));
    society.Run();
    return std::pair(society.printed, society.warnings);
  };
  EXPECT_EQ(run(false), run(true));
  EXPECT_THAT(run(false).first, ::testing::IsSupersetOf({"self 1", "self 2", "other", "self 3"}));
  EXPECT_THAT(run(false).second, ::testing::Contains(HasSubstr("no power")));
}

TEST_F(CppPlans, ALatestBeliefReplacesItsLastValueWhoeverGaveThat) {
  Mind mind = Spawn();
  mind.Accept(level);
  mind.Add(level(1));
  mind.Add(level(2));
  EXPECT_THAT(mind.FindAll(level(N)), ElementsAre(std::tuple(2)));
  Spawn("!go. +!go <- .send(a, tell, level(7)).", "b");
  society_.Run();
  EXPECT_THAT(mind.FindAll(level(N)), ElementsAre(std::tuple(7)));
}

TEST_F(CppPlans, AConditionJoinsNegatesAndBacktracksPastAFailedTest) {
  Mind mind = Spawn(R"(
      stock("axe", 9). stock("bolt", 9). stock("cog", 1). stock("drum", 9). stock("eel", 9).
      price("axe", 50). price("bolt", 2). price("cog", 2). price("drum", 3.5). recalled("bolt").)");
  mind.On(work(N))
      .When(stock(Item, M))
      .When(price(Item, Cost))
      .Unless(recalled(Item))
      .Where([](int wanted, const std::string&, int has, double cost) {
        return has >= wanted && cost < 10;
      })
      .Run(Cost, Item, [](Self& me, double cost, const std::string& item) {
        me.agent().Print(item + ' ' + ToString(Term::Number(cost)));
      });
  mind.On(work(N)).Run(Say("nothing for"));
  mind.Start(work(5));
  mind.Start(work(10));
  EXPECT_THAT(Printed(), ElementsAre("drum 3.5", "nothing for 10"));
}

TEST_F(CppPlans, AConditionFollowsARuleThatIsWrittenInAgentSpeak) {
  Mind mind = Spawn("stock(Item, 2 * Boxes) :- boxes(Item, Boxes). boxes(\"nut\", 4).");
  mind.On(ping(any)).When(stock("nut", N)).Run(Say("nuts"));
  mind.Raise(ping(0));
  EXPECT_THAT(Printed(), ElementsAre("nuts 8"));
}

TEST_F(CppPlans, ATermOfAnotherTypeDoesNotMatch) {
  Mind mind = Spawn(
      "stock(\"a\", 1.5). stock(\"b\", many). stock(\"c\", 4). !work(x). !work(2.5). !work(1)."
      "-!work(X) <- .print(\"no plan for \", X).");
  mind.On(work(N)).When(stock(any, M)).Run(M, Say("found"));
  EXPECT_THAT(Printed(),
              ::testing::UnorderedElementsAre("no plan for x", "no plan for 2.5", "found 4"));
}

TEST_F(CppPlans, EachLanguageCallsTheOtherAndGetsItsResults) {
  Mind mind = Spawn("!go. +!go <- !work(5); !twice(50, X); .print(X). +!square(X, X * X).");
  mind.On(twice(N, Answer)).Run([](Self&, int n, int& answer) { answer = 2 * n; });
  mind.On(work(N)).Run([](Self& me, int n) -> Task<> {
    const auto [square] = co_await me.Achieve(Goal<"square", int, int>()(n, M));
    const auto [doubled] = co_await me.Achieve(twice(square, M));
    co_await me.Do(Literal(".print", doubled));
  });
  EXPECT_THAT(Printed(), ElementsAre("50", "100"));
  EXPECT_THAT(society_.warnings, IsEmpty());
}

TEST_F(CppPlans, OnlyTheIntentionOfABodyThatSleepsWaits) {
  Mind mind = Spawn();
  mind.On(work(N)).Run([](Self& me, int seconds) -> Task<> {
    co_await Sleep(std::chrono::seconds(seconds));
    Say("at")(me, static_cast<int>(me.agent().now() / 1s));
  });
  mind.Start(work(3));
  mind.Start(work(1));
  EXPECT_THAT(Printed(), ElementsAre("at 1", "at 3"));
}

TEST_F(CppPlans, FalseAFailureAnExceptionAndAFailedSubgoalEachReachThePlanForFailure) {
  Mind mind = Spawn("+!twice(_, _) <- .fail.");
  mind.On(work(1)).Run([](Self&) { return false; });
  mind.On(work(2)).Run([](Self&) { return Failure("jammed", "the chute is full"); });
  mind.On(work(3)).Run([](Self&) { throw std::runtime_error("no power"); });
  mind.On(work(4)).Run([](Self& me) -> Task<> {
    co_await me.Achieve(twice(1, any));
    me.agent().Print("resumed");
  });
  mind.OnFailure(work(N)).Run(
      [](Self& me, int n) { me.agent().Print(std::to_string(n) + ' ' + me.failure().message); });
  for (int n = 1; n <= 4; ++n) mind.Start(work(n));
  EXPECT_THAT(Printed(),
              ElementsAre(HasSubstr("1 "), "2 the chute is full", "3 no power", HasSubstr("4 ")));
}

TEST_F(CppPlans, DroppingItsIntentionDestroysABodyWhereItWaits) {
  Mind mind = Spawn(
      "!work(1). !stop. +!stop <- .wait(1000); .drop_intention(work(_)); .wait(1); .print(after).");
  mind.On(work(any)).Run([](Self& me) -> Task<> {
    const Cleanup note([&agent = me.agent()] { agent.Print("destroyed"); });
    co_await Sleep(5s);
    me.agent().Print("resumed");
  });
  EXPECT_THAT(Printed(), ElementsAre("destroyed", "after"));
}

TEST_F(CppPlans, APlanKnowsItsSenderAndOnlyListedWordsAreAccepted) {
  Mind mind = Spawn();
  mind.Accept(stock, work);
  const auto name_sender = [](Self& me) { me.agent().Print(me.sender()); };
  mind.On(stock(any, any)).Run(name_sender);
  mind.On(work(any)).Run(name_sender);
  mind.Add(stock("own", 1));
  Mind other = Spawn("!go. +!go <- .send(a, tell, stock(1, 1)); .send(a, tell, work(1)).", "b");
  other.Tell("a", stock("nut", 2));
  other.Tell("a", work(1));
  other.Tell("a", recalled("nut"));

  EXPECT_THAT(Printed(), ElementsAre("self", "b", "b"));
  EXPECT_THAT(society_.warnings, ElementsAre(HasSubstr("recalled(\"nut\") from b"),
                                             HasSubstr("stock(1,1)"), HasSubstr("work(1)")));
  EXPECT_FALSE(mind.Believes(recalled(any)));
}

}  // namespace
}  // namespace tandem::plans
