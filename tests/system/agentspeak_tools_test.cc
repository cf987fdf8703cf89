// `tandem run`, `check` and `test` on AgentSpeak alone.

#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

class Tools : public ::testing::Test {
 protected:
  Command::Result On(const std::string& program, std::vector<std::string> words) {
    folder_.Write("a.asl", program);
    words.push_back(folder_ / "a.asl");
    return Tandem(words);
  }
  Command::Result RunTests(const std::string& plans, std::vector<std::string> words = {"test"}) {
    return On("{ include(\"tester_agent.asl\") }\n" + plans, std::move(words));
  }

  ScratchFolder folder_;
};

TEST_F(Tools, WarningsDoNotFailACheckAndErrorsDo) {
  const Command::Result warned = On("!absent.", {"check"});
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.err, HasSubstr("a.asl:1:2: warning: no plan for the goal absent"));
  EXPECT_EQ(On("!absent", {"check"}).status, 2);
}

TEST_F(Tools, ADeadlockOnAnAtomicIntentionIsReportedWithItsLine) {
  const Command::Result result =
      On("!hog. !help.\n@p[atomic] +!hog <-\n .wait(ready).\n+!help <- +ready.", {"run"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("atomic"), HasSubstr("a.asl:3"), HasSubstr("can never act again")));
}

TEST_F(Tools, AProgramChoosesItsExitStatus) {
  EXPECT_EQ(On("!go. +!go <- .stopMAS(0, 7).", {"run"}).status, 7);
}

TEST_F(Tools, ExplainGivesTheStackTheBindingsAndWhyEachPlanDidNotApply) {
  const std::string program =
      "stock(tea, 0). !shop(ann).\n"
      "+!shop(Who) <- Item = tea; !buy(Item); .print(Who).\n"
      "+!buy(coffee).\n"
      "+!buy(X) : stock(X, N) & N > 0.\n"
      "-!shop(_).";
  EXPECT_THAT(On(program, {"run", "--explain"}).err,
              AllOf(HasSubstr("+!buy(tea)"), HasSubstr("a.asl:3"), HasSubstr("a.asl:4"),
                    HasSubstr("0 > 0"), HasSubstr("a.asl:2"), HasSubstr("Who = ann")));
  EXPECT_THAT(On(program, {"run"}).err, Not(HasSubstr("buy")));
}

TEST_F(Tools, TestCountsEachAssertionThatRunsAndNamesTheLineOfOneThatFails) {
  const Command::Result result = RunTests(
      "@[test] +!loops <- for (.range(I, 1, 3)) { !assert_true(I > 0); }.\n"
      "@[test] +!errs <- !assert_equals(4, 2 + 3); !assert_equals(1, 1.01, 0.1).\n");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("a.asl:3: expected 4 but got 5 (in errs)"),
                                EndsWith("\n4 passed, 1 failed\n")));
}

TEST_F(Tools, EveryAssertionCanFail) {
  EXPECT_THAT(RunTests(R"(@[test] +!all <-
      !assert_equals([a], [a, b]); !assert_equals(1, 2, 0.5); !assert_not_equals(a, a);
      !assert_true(absent); !assert_false(true); !assert_contains([a], b);
      !assert_not_contains([a], a); !assert_greater_than(1, 1); !assert_greater_than_equals(0, 1);
      !assert_between(3, 1, 2); !force_failure(why).)")
                  .out,
              EndsWith("\n0 passed, 11 failed\n"));
}

TEST_F(Tools, ATestThatFailsOrNeverEndsIsOneFailureAndTheRestStillRun) {
  EXPECT_THAT(RunTests("@[test] +!falls <- ?absent.\n"
                       "@[test] +!hangs <- .wait(never).\n"
                       "@[test] +!ticks <- while (true) { .wait(1000); }.\n"
                       "@[test] +!passes <- !force_pass.")
                  .out,
              AllOf(HasSubstr("test_goal_failed"), HasSubstr("can never end"),
                    HasSubstr("after 600 simulated seconds"), EndsWith("\n1 passed, 3 failed\n")));
}

TEST_F(Tools, AStepThatStopsTheRunAndThenFailsIsNoCrash) {
  EXPECT_THAT(RunTests("@[test] +!t <- !!g; .wait(10). +!g <- .stopMAS & false.").out,
              HasSubstr(" failed\n"));
}

TEST_F(Tools, AMockStandsInForAnActionAndTakesSimulatedTime) {
  const Command::Result result = RunTests(R"(
      +!mock(.random(0.25)).
      +!mock(bake(Minutes)) : Minutes < 9 <- .wait(Minutes * 60000).
      +!mock(bake(_)) <- !fail_with(burnt).
      +!cook(Minutes) <- bake(Minutes).
      -!cook(_)[error(E)] <- +ruined(E).
      @[test] +!mocks <-
          .random(X); !assert_equals(0.25, X);
          !cook(5); !assert_equals(300000, system.time);
          !cook(20); !assert_true(ruined(burnt)).)");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, EndsWith("\n3 passed, 0 failed\n"));
}

TEST_F(Tools, JUnitXmlKeepsTheUsersTextAsText) {
  RunTests("@[test] +!good <- !force_pass.\n@[test] +!bad <- !force_failure(\"<é & \\\"]]>\").",
           {"test", "--junit", folder_ / "out.xml"});
  pugi::xml_document report;
  ASSERT_TRUE(report.load_string(folder_.Read("out.xml").c_str()));
  EXPECT_EQ(report.select_nodes("//testsuite[@tests=2][@failures=1]/testcase").size(), 2);
  EXPECT_THAT(report.select_node("//testcase[@name='bad']/failure").node().child_value(),
              HasSubstr("<é & \"]]>"));
}

TEST_F(Tools, ATestIncludesTheUsersPlansRatherThanShippedOnesOfTheSameName) {
  folder_.Write("src/agt/house/builder.asl", "mine(builder).");
  folder_.Write("src/asl/person.asl", "mine(person).");
  folder_.Write("inc/helper.asl", "mine(helper).");
  folder_.Write("inc/tester_agent.asl", "+!assert_equals(_, _) <- some.JavaClass.");
  folder_.Write("tests/a.asl", R"(
      { include("tester_agent.asl") }
      { include("house/builder.asl") } { include("person.asl") } { include("helper.asl") }
      @[test] +!has_mine <- .count(mine(_), Count); !assert_equals(3, Count).)");
  const Command::Result result =
      Command({"/usr/bin/env", "-C", folder_.path(), kTandem, "test", "tests"}).Finish();
  EXPECT_THAT(result.out, EndsWith("\n1 passed, 0 failed\n")) << result.err;
}

TEST_F(Tools, FindingNoTestOrABrokenOneIsBadInput) {
  EXPECT_EQ(On("+!untested.", {"test"}).status, 2);
  EXPECT_EQ(RunTests("@[test] +!broken <- (.").status, 2);
}

TEST(ShippedPlans, TheFactorysPassTheirTests) {
  const Command::Result result = Tandem({"test", TANDEM_SOURCE_DIR "/scenarios/factory"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST(ShippedPlans, DrawNoWarning) {
  for (const char* target : {"factory", "orchard"}) {
    EXPECT_THAT(Tandem({"check", target}).err,
                AllOf(HasSubstr("no errors found"), Not(HasSubstr("warning"))));
  }
}

TEST(ShippedPlans, ThePickersClearTheOrchardOfTheirOwnLibrary) {
  for (int seed = 1; seed <= 20; ++seed) {
    const Command::Result result = Tandem({"run", "orchard", "--headless", "--speed", "max",
                                           "--time-limit", "600", "--seed", std::to_string(seed)});
    EXPECT_THAT(result.out, HasSubstr("[Orchard] the harvest took")) << seed;
    EXPECT_EQ(result.err, "The agents can never act again.\n") << seed;
  }
}

TEST_F(Tools, TwoTestsOfOneGoalAreEachRun) {
  EXPECT_THAT(
      RunTests("@[test] +!a <- !assert_true(true).\n@[test] +!a <- !assert_true(false).").out,
      EndsWith("\n1 passed, 1 failed\n"));
}

TEST_F(Tools, CheckFindsNothingWrongWithATestOrItsMocks) {
  EXPECT_THAT(RunTests("@[test] +!a <- .beep(1); jump; !assert_true(true).\n"
                       "+!mock(.beep(_)). +!mock(jump).",
                       {"check"})
                  .err,
              AllOf(HasSubstr("no errors found"), Not(HasSubstr("warning"))));
}

}  // namespace
}  // namespace tandem::testing
