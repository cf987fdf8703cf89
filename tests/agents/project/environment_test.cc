#include <gmock/gmock.h>

#include "agents/environment/grid.h"
#include "agents/environment/stepped_environment.h"
#include "agents/project/extensions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

// Its actions say what is to be perceived, and how long they take.
class Stage final : public Environment {
  void Start(std::span<const Term> arguments) override {
    for (const Term& percept : arguments) AddPercept(percept);
  }

  Task<Outcome> Act(std::string agent, Term action) override {
    const std::string& verb = action.functor().name();
    if (verb == "refuse") co_return false;
    if (verb == "jam") co_return Failure("jammed", "it will not turn");
    if (verb == "take") co_await Sleep(FromSeconds(action[0].number()));
    if (verb == "take") host().Print(agent + " has finished");
    if (verb == "take") AddPercept(agent, Literal("taken"));
    if (verb == "whisper") AddPercept(ToText(action[0]), action[1]);
    if (verb != "show") co_return true;
    ClearPercepts();
    for (const Term& percept : action.args()) AddPercept(percept);
    co_return true;
  }
};

// `long` takes three steps. Its argument is how many seconds a step waits for idle agents.
class Board final : public SteppedEnvironment {
  void Start(std::span<const Term> arguments) override {
    if (!arguments.empty()) set_rules({.patience = FromSeconds(arguments[0].number())});
  }
  int StepsFor(const std::string& /*agent*/, const Term& action) override {
    return action == "long"_t ? 3 : 1;
  }
  Outcome Execute(const std::string& agent, const Term& action) override {
    host().Print(ToString(Literal(agent, action, static_cast<double>(step()))));
    return true;
  }
  void AfterStep() override {
    ClearPercepts();
    AddPercept(Literal("step", static_cast<double>(step())));
  }
};

Lines RunIn(const std::string& environment, const std::string& a, const std::string& b = "") {
  const ScratchFolder folder;
  folder.Write("a.asl", a);
  folder.Write("b.asl", b);
  folder.Write("p.mas2j", "MAS m { environment: " + environment + " agents: a; b; }");
  Society society;
  society.Deploy(folder / "p.mas2j", [](Extensions& extensions) {
    extensions.AddEnvironment<Stage>("my.Stage");
    extensions.AddEnvironment<Board>("Board");
  });
  society.Run(10s);
  return society.labelled;
}

TEST(Environment, PerceptsAreBeliefsAndOnlyTheirChangesAreEvents) {
  EXPECT_THAT(RunIn("my.Stage(p(1), p(2))", "!go. +!go <- .wait(1); show(p(2), p(3)).",
                    "+p(X)[source(S)] <- .print(X, S). -p(X) <- .print(lost, X)."),
              ElementsAre("[b] 1percept", "[b] 2percept", "[b] lost1", "[b] 3percept"));
}

TEST(Environment, TheStepAfterAnActionSeesWhatItChangedAsItEnded) {
  EXPECT_THAT(RunIn("my.Stage", "!go. +!go <- take(1); ?taken; .print(seen)."),
              ElementsAre("[Stage] a has finished", "[a] seen"));
}

TEST(Environment, ABeliefWithAnotherSourceOutlastsItsPercept) {
  EXPECT_THAT(RunIn("my.Stage(p)", R"(
      !go. +!go <- +p; show(q); ?q; .findall(S, p[source(S)], Sources); .print(Sources).)"),
              ElementsAre("[a] [self]"));
}

TEST(Environment, APerceptCanBeForOneAgentEvenOneThatIsYetToBeMade) {
  const std::string listen = "+secret(X) <- .print(X).";
  EXPECT_THAT(RunIn("my.Stage", listen + R"(
      !go. +!go <- whisper(b, secret(1)); whisper(c, secret(2)); .wait(1); .create_agent(c, "b.asl").)",
                    listen),
              ElementsAre("[b] 1", "[c] 2"));
}

TEST(Environment, AnActionHoldsOnlyItsOwnIntentionAndIsDroppedWithIt) {
  EXPECT_THAT(RunIn("my.Stage", R"(
      !slow. !quick.
      +!slow <- take(5); .print(late).
      +!quick <- take(1); .print(system.time); .drop_intention(slow).)"),
              ElementsAre("[Stage] a has finished", "[a] 1000"));
}

TEST(Environment, AFailedActionReachesTheFailurePlan) {
  EXPECT_THAT(RunIn("my.Stage", R"(
      !go. +!go <- !try({ refuse }); !try({ jam }); !try({ show(3) }).
      +!try(Step) <- Step.
      -!try(_)[error(E), error_msg(M)] <- .print(E, ":", M).)"),
              ElementsAre("[a] action_failed:", "[a] jammed:it will not turn",
                          ::testing::HasSubstr("3 cannot be a percept")));
}

TEST(SteppedEnvironment, AStepWaitsForEveryAgentAndAnActionMayTakeSeveral) {
  EXPECT_THAT(RunIn("Board", "!go. +!go <- long; ?step(S); .print(S, \" \", system.time).",
                    "!go. +!go <- .wait(1000); x; y; z."),
              ElementsAre("[Board] b(x,1)", "[Board] b(y,2)", "[Board] a(long,3)", "[Board] b(z,3)",
                          "[a] 3 1300"));
}

TEST(SteppedEnvironment, AStepGoesOnWithoutAnIdleAgentOncePatienceRunsOut) {
  const std::string program = "!go. +!go <- x; .print(system.time).";
  EXPECT_THAT(RunIn("Board", program), ElementsAre());
  EXPECT_THAT(RunIn("Board(2)", program), ElementsAre("[Board] a(x,1)", "[a] 2100"));
}

TEST(SteppedEnvironment, ASecondActionInOneStepFails) {
  EXPECT_THAT(RunIn("Board", "!go. +!go <- x |&| y. -!go[error(E)] <- .print(E)."),
              ElementsAre("[a] action_failed"));
}

TEST(Grid, KeepsThingsByKindAndRefusesSquaresThatAreOffIt) {
  Grid grid(3, 2);
  const Grid::Thing wall = grid.AddKind({"wall", 0, /*solid=*/true});
  const Grid::Thing coin = grid.AddKind({"coin", 0});
  grid.Put(wall, {2, 0});
  grid.Put(coin, {0, 1});

  EXPECT_FALSE(grid.IsOpen({2, 0}) || grid.IsOpen({3, 0}) || grid.Has(wall, {0, 1}));
  EXPECT_TRUE(grid.IsOpen({0, 1}));
  EXPECT_TRUE(grid.Take(coin, {0, 1}));
  EXPECT_FALSE(grid.Take(coin, {0, 1}));
  EXPECT_THROW(grid.Place("a", {0, 2}), std::out_of_range);
}

}  // namespace
}  // namespace tandem::testing
