#include <gmock/gmock.h>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// Each test plants one mistake in its own copy of the factory.
class Stall : public ::testing::Test {
 protected:
  Stall() { folder_.CopyFactory(); }

  // What the run says by itself, headless, when no piece has moved for five seconds.
  std::string Warning(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"run", folder_.path(), "--headless", "--set", "stall_warning=5s",
                                 "--set", "patience=20s"});
    const Command::Result result = Tandem(flags);
    EXPECT_EQ(result.status, 1) << result.err;
    const std::size_t begin = result.err.find("no piece has moved");
    if (begin == std::string::npos) return "No warning in: " + result.err;
    std::size_t end = result.err.find('\n', begin);
    while (result.err[end + 1] == ' ') end = result.err.find('\n', end + 1);
    return result.err.substr(begin, end - begin);
  }

  ScratchFolder folder_;
};

TEST_F(Stall, APresenceThatIsNeverResetIsTracedToThoseWhoShowIt) {
  folder_.Edit("consumer.asl", ";\n    !rest.", "; .park.");
  EXPECT_THAT(Warning(), AllOf(HasSubstr("arm2 lacks presence("),
                               HasSubstr("Root: arm1 shows dropping, and has no goal left"),
                               HasSubstr("Root: arm3 shows dropping, and has no goal left")));
}

TEST_F(Stall, AClaimThatIsNeverReleasedIsTracedToItsHolder) {
  folder_.Edit("consumer.asl", ".release(From);", "");
  EXPECT_THAT(
      Warning(),
      AllOf(ContainsRegex("arm2: .* waits for the claim on exchange"),
            ContainsRegex("Root: arm[13] holds the claim on exchange, and has no goal left")));
}

TEST_F(Stall, TwoClaimsTakenInOppositeOrderAreNamedAsACycle) {
  folder_.Write("one.asl", "!go. +!go <- .claim(exchange); .wait(100); .claim(gate).");
  folder_.Write("other.asl", "!go. +!go <- .claim(gate); .wait(100); .claim(exchange).");
  EXPECT_THAT(Warning({"--set", "zones.gate.outline=[[2, 2], [3, 2], [3, 3]]", "--set",
                       "agents.arm1.plans=" + folder_ / "one.asl", "--set",
                       "agents.arm3.plans=" + folder_ / "other.asl"}),
              HasSubstr("Cycle: arm1 waits for arm3, which holds the claim on gate; "
                        "arm3 waits for arm1, which holds the claim on exchange."));
}

TEST_F(Stall, AGoalSentWhileItsContextWasFalseIsTracedToThePartThatFailed) {
  folder_.Edit("consumer.asl", "+!move_object(From, To) <-",
               "+!move_object(From, To) : bin(_, _) & calibrated <-");
  EXPECT_THAT(Warning(), ContainsRegex("Root: arm[13] shows idle.*move_object.* "
                                       "failed.*consumer.asl:12, its context fails at calibrated"));
}

TEST_F(Stall, APieceHiddenByAParkedArmIsTracedToThatArm) {
  // The producer stays over the piece that it has set down, for which a consumer is watching.
  folder_.Write("producer.asl", R"(
      !go. +!go <- .wait(object(_)); .pick_up_object(feeder); .claim(exchange); .drop_object(exchange).)");
  folder_.Write("consumer.asl", "!go. +!go <- .wait(object(_)[at(exchange)]); .print(seen).");
  EXPECT_THAT(
      Warning({"--set", "agents.arm1.watches=[exchange]", "--pieces", "1"}),
      AllOf(HasSubstr("arm1 lacks object(_)[at(exchange)]"),
            ContainsRegex("Root: arm2's arm hides the [a-z]+ at exchange from the camera over_b")));
}

TEST_F(Stall, AMessageThatNeverComesIsTracedToItsSenderInARunWithNoCell) {
  folder_.Write("ann.asl", "!go. +!go <- .wait(done[source(bo)]).");
  folder_.Write("bo.asl", "!go. +!go <- ?ready; .send(ann, tell, done).");
  folder_.Write("scenario.yaml", "agents: {ann: {plans: ann.asl}, bo: {plans: bo.asl}}");
  EXPECT_THAT(Tandem({"run", folder_.path()}).err,
              AllOf(HasSubstr("Root: bo has not sent done[source(bo)], and has no goal left"),
                    HasSubstr("test_goal_failed"), Not(HasSubstr("Root: ann"))));
}

TEST_F(Stall, AHealthyRunIsNotWarnedOf) {
  const Command::Result result = Tandem({"run", folder_.path(), "--pieces", "4", "--set",
                                         "stall_warning=3s", "--set", "feeders.feeder.delay=8s"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, Not(HasSubstr("no piece has moved")));
}

}  // namespace
}  // namespace tandem::testing
