// Two things that Jason lacks: goals that are retried until they hold, and looking ahead.

#include <gmock/gmock.h>

#include "agents/bdi/look_ahead.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::ElementsAre;

TEST(Until, AGoalIsRetriedAfterSuccessAndFailureAlikeUntilItsRuleHolds) {
  EXPECT_THAT(RunProgram(R"(
      turns(0). facing :- turns(N) & N >= 3.
      !go. +!go <- !facing; .print(done); !facing; .print(again).
      { begin until(facing) }
        +!facing : turns(1) <- -+turns(2); .print(slipped); .fail.
        +!facing : turns(N) <- .print(turn); -+turns(N + 1).
      { end })"),
              ElementsAre("turn", "slipped", "turn", "done", "again"));
}

TEST(Until, AGoalEndsInTheMiddleOfAnAttemptAndGivesItsValues) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !ball(D); .print(D, " at ", system.time).
      !roll. +!roll <- .wait(250); +ball(7).
      { begin until(ball(D)) } +!ball(D) <- .wait(1000); .print(late). { end })"),
              ElementsAre("7 at 250"));
}

TEST(Until, AGoalWithNoPlanThatAppliesWaitsForOne) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !open; .print(through).
      !find. +!find <- .wait(95); +key.
      { begin until(open) } +!open : key <- +open. { end })"),
              ElementsAre("through"));
}

constexpr const char* kKicker = R"(
    !play. sees(mate).
    +!play <- .print(shooting); !aim(goal); .print(shot).
    +!play <- !pass.
    +!pass <- !aim(mate); .print(passed).
    +!aim(X) : sees(X).
    -!play[error(Why)] <- .print(Why).)";

Lines LookingAhead(const std::string& program) {
  Society society;
  society.SpawnMind("a", program, [](BdiBehaviour& mind) { LookAhead(mind.reasoner()); });
  society.Run();
  return society.printed;
}

TEST(LookAhead, IsOffUnlessItIsAskedFor) {
  EXPECT_THAT(RunProgram(kKicker), ElementsAre("shooting", "no_applicable"));
}

TEST(LookAhead, SkipsAPlanWhoseFirstSubgoalHasNoPlanThatApplies) {
  EXPECT_THAT(LookingAhead(kKicker), ElementsAre("passed"));
  EXPECT_THAT(LookingAhead(std::string(kKicker) + " sees(goal)."), ElementsAre("shooting", "shot"));
}

TEST(LookAhead, KeepsAPlanThatMayMakeItsSubgoalPossibleAndOneThatRecurses) {
  EXPECT_THAT(
      LookingAhead("!a. +!a <- +key; !b. +!a <- .print(other). +!b : key <- .print(opened)."),
      ElementsAre("opened"));
  EXPECT_THAT(
      LookingAhead("!down(100). +!down(0) <- .print(zero). +!down(N) : N > 0 <- !down(N - 1)."),
      ElementsAre("zero"));
}

TEST(LookAhead, FailsTheGoalWhenEveryPlanLeadsNowhere) {
  EXPECT_THAT(
      LookingAhead("!a. +!a <- !b. +!b <- !c. +!c : false. -!a[error(Why)] <- .print(Why)."),
      ElementsAre("no_option"));
}

}  // namespace
}  // namespace tandem::testing
