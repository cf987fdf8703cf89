#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "agents/observation/wording.h"
#include "tests/support/watched_run.h"

namespace tandem::testing {
namespace {

using observed::Stride;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Lines = std::vector<std::string>;

constexpr const char* kTea = R"(cups(2).
!serve(ann).
+!serve(Who) : cups(N) & N > 5 <- .print(plenty).
+!serve(Who) : cups(N) <-
    -+cups(N - 1);
    !pour(Who, N);
    .wait(1000);
    .print(served, Who).
+!serve(_).
+!pour(Who, Cup) <-
    // Only comments here.
    .print(pouring).
+!spill <- !mop(floor).
+!mop(Place) <- ?bucket(Place).
)";

class Debugging : public ::testing::Test {
 protected:
  WatchedRun& Start(std::vector<std::string> flags = {}, const std::string& program = kTea) {
    folder_.Write("tea.asl", program);
    flags.push_back(folder_ / "tea.asl");
    return run_.emplace(flags);
  }

  ScratchFolder folder_;
  std::optional<WatchedRun> run_;
};

TEST_F(Debugging, ABreakpointOnALineStopsBeforeItsStepWithTheStackAndBindings) {
  WatchedRun& run = Start({"--break", "tea.asl:11"});

  EXPECT_EQ(run.Continue(), "tea is about to run .print(pouring) at tea.asl:12");

  const observed::Intention intention = IntentionsOf(run.board, "tea").at(0);
  ASSERT_EQ(intention.frames_size(), 2);
  EXPECT_EQ(intention.frames(0).goal(), "+!pour(ann,2)");
  EXPECT_EQ(intention.frames(0).bindings(1).name() + intention.frames(0).bindings(1).value(),
            "Cup2");
  EXPECT_EQ(Describe(intention.frames(1).site()), "tea.asl:6");
  EXPECT_TRUE(run.History<observed::Line>().empty());
  EXPECT_EQ(run.Finish().out, "[tea] pouring\n[tea] servedann\n");
}

TEST_F(Debugging, ABreakpointOnABeliefStopsAtEachChangeThatMatches) {
  WatchedRun& run = Start();
  run.Break("belief cups(1)");
  EXPECT_EQ(run.Continue(), "tea has come to believe cups(1) at tea.asl:5");
  EXPECT_EQ(run.Continue(), "");
}

TEST_F(Debugging, StepsGoOneStepOrOneEventAtATime) {
  WatchedRun& run = Start();
  EXPECT_EQ(run.Step(Stride::EVENT, "tea"), "tea has chosen a plan for +!serve(ann) at tea.asl:4");
  EXPECT_THAT(run.Step(Stride::STEP, "tea"), HasSubstr("at tea.asl:5"));
  EXPECT_EQ(run.Step(Stride::STEP, "tea"), "tea is about to run !pour(ann,2) at tea.asl:6");
  EXPECT_EQ(run.Step(Stride::EVENT, "tea"),
            "tea has chosen a plan for +!pour(ann,2) at tea.asl:10");
}

TEST_F(Debugging, AnEventSaysWhichPlanWasChosenAndWhatFailedInEachBeforeIt) {
  WatchedRun& run = Start();
  run.Step(Stride::EVENT, "tea");

  Lines verdicts;
  const observed::Event event = run.History<observed::Event>().back().payload;
  for (const observed::Attempt& attempt : event.attempts())
    verdicts.push_back(Describe(attempt.site()) + ' ' + Describe(attempt));
  EXPECT_THAT(verdicts, ElementsAre("tea.asl:3 its context fails at 2 > 5", "tea.asl:4 chosen",
                                    StartsWith("tea.asl:9 not tried")));
}

TEST_F(Debugging, ABeliefSaysWhoWroteItAndWhen) {
  WatchedRun& run = Start({"--break", "tea.asl:8"});
  run.Continue();
  run.Type("tea", "+sugar");

  EXPECT_EQ(DescribeWriter(run.board.Find<observed::Belief>("tea", "cups(1)")->payload),
            "the plan for +!serve(ann) at tea.asl:5");
  const auto sugar = run.board.Find<observed::Belief>("tea", "sugar");
  EXPECT_EQ(DescribeWriter(sugar->payload), "the user");
  EXPECT_EQ(sugar->time, std::chrono::seconds(1));
}

TEST_F(Debugging, AFailureStopsTheRunWithItsReasonAndTheGoalsAboveIt) {
  WatchedRun& run = Start({"--break", "failure"});
  EXPECT_EQ(run.Type("tea", "!spill"), "Posted.");

  EXPECT_THAT(run.Continue(), HasSubstr("test_goal_failed at tea.asl:14"));

  const observed::Failure failure = run.board.Find<observed::Failure>("tea")->payload;
  Lines chain;
  for (const observed::Frame& frame : failure.chain()) chain.push_back(frame.goal());
  EXPECT_THAT(chain, ElementsAre("+!mop(floor)", "+!spill"));
  EXPECT_THAT(failure.step(), HasSubstr("bucket(floor)"));
}

TEST_F(Debugging, TypedLinesAskAddAndRemoveAndAMistakeIsShownInPlace) {
  WatchedRun& run = Start();
  EXPECT_EQ(run.Type("tea", "+cups(7)"), "Added.");
  EXPECT_EQ(run.Type("tea", "?cups(N) & M = N + 1"), "N = 7, M = 8\nN = 2, M = 3");
  EXPECT_EQ(run.Type("tea", "-cups(2)."), "Removed.");
  EXPECT_EQ(run.Type("tea", "?cups(2)"), "No.");
  EXPECT_THAT(run.Type("tea", "+cups(("), HasSubstr("typed:1:8: error"));
  EXPECT_THAT(run.Type("tea", "cups(1)"), HasSubstr("expected +, -, ! or ?"));
  EXPECT_EQ(run.Type("coffee", "?a"), "There is no agent called coffee.");
  EXPECT_EQ(run.Finish().out, "[tea] plenty\n");
}

TEST_F(Debugging, AReloadTakesTheEditedPlansAndAMistakeKeepsTheOldOnes) {
  WatchedRun& run = Start({"--break", "tea.asl:6"});
  run.Continue();
  folder_.Edit("tea.asl", ".print(pouring)", ".print(brewing)");
  EXPECT_EQ(run.Reload("tea"), "Reloaded 6 plans.");

  folder_.Edit("tea.asl", ".print(brewing)", ".print(broken");
  EXPECT_THAT(run.Reload("tea"), AllOf(HasSubstr("tea.asl:12:"), HasSubstr("The old plans stay.")));

  EXPECT_THAT(run.board.All<observed::File>().at(0)->text(), HasSubstr("brewing"));
  EXPECT_EQ(run.Finish().out, "[tea] brewing\n[tea] servedann\n");
}

TEST_F(Debugging, ABreakpointIsReadAgainAfterAReload) {
  WatchedRun& run = Start({"--break", "tea.asl:12"});
  folder_.Edit("tea.asl", "    // Only", "\n\n    // Only");
  run.Reload("tea");
  EXPECT_EQ(run.Continue(), "tea is about to run .print(pouring) at tea.asl:14");
}

TEST_F(Debugging, LinesAreCountedAlikeWithAnyLineEnd) {
  for (const char* end : {"\r\n", "\r"}) {
    WatchedRun& run = Start({"--break", " tea.asl:3 "},
                            std::string("!go. // Go.") + end + "+!go <-" + end + ".print(a).");
    EXPECT_EQ(run.Continue(), "tea is about to run .print(a) at tea.asl:3");
  }
}

TEST_F(Debugging, ASignalAtABreakpointEndsTheRunBeforeThatStep) {
  WatchedRun& run = Start({"--break", "tea.asl:12"});
  run.Continue();
  kill(std::stoi(run.pid()), SIGTERM);
  const Command::Result result = run.Finish();
  EXPECT_EQ(std::pair(result.status, result.out), std::pair(128 + SIGTERM, std::string()));
}

TEST_F(Debugging, ASignalEndsAWatchedProgramThatIsStuckInAQuery) {
  folder_.Write("tea.asl", "!go. +!go : .print(begun) & .range(X, 1, 1e15) & X < 0.");
  Command run({kTandem, "run", folder_ / "tea.asl", "--record", folder_ / "run.db"});
  run.AwaitLine();
  kill(run.pid(), SIGTERM);
  EXPECT_EQ(run.Finish().status, 128 + SIGTERM);
}

TEST_F(Debugging, ARunThatFallsQuietWaitsForTheUserIfItIsToStay) {
  WatchedRun& run = Start({"--stay"}, "+!greet(Who) <- .print(Who).");
  run.Continue();
  ASSERT_EQ(run.status.phase(), observed::RunStatus::QUIET);
  run.Type("tea", "!greet(bo)");
  EXPECT_EQ(run.Finish().out, "[tea] bo\n");
}

TEST_F(Debugging, ABadBreakpointIsRefusedBeforeAnythingRuns) {
  folder_.Write("tea.asl", kTea);
  for (const auto& [breakpoint, message] :
       {std::pair("tae.asl:3", "did you mean 'tea.asl'?"),
        {"tea.asl:99", "the last step of this file is on line 14"},
        {"tea.asl", "this is not a breakpoint"},
        {"bo@failure", "there is no agent called bo"},
        {"belief cups(", "this is not a pattern"}}) {
    const Command::Result result = Tandem({"run", folder_ / "tea.asl", "--break", breakpoint});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(result.out, "");
  }
}

TEST(DebuggingACell, ABreakpointOnAMessageHoldsTheWholeCellAndInspectShowsTheMinds) {
  WatchedRun run({"factory", "--pieces", "1", "--break", "message move_object(_, _)"});
  EXPECT_THAT(run.Continue(), AllOf(HasSubstr("has received achieve move_object(exchange,"),
                                    HasSubstr("from arm2")));
  const Time stopped_at(run.status.time());

  const Command::Result text = Tandem({"inspect", "arm2", "--pid", run.pid()});
  EXPECT_THAT(text.out, AllOf(StartsWith("Paused at " + Describe(stopped_at)),
                              HasSubstr("route(feeder,exchange)"), HasSubstr("Place = exchange")));
  const auto json =
      nlohmann::json::parse(Tandem({"inspect", "arm2", "--json", "--pid", run.pid()}).out);
  EXPECT_EQ(json["time"], ToSeconds(stopped_at));
  EXPECT_EQ(json["contacts"]["arm3"], "idle");
  EXPECT_THAT(json["intentions"][0]["stack"][0]["goal"].get<std::string>(), StartsWith("+!ask("));

  EXPECT_THAT(Tandem({"inspect", "--pid", run.pid()}).out,
              AllOf(HasSubstr("arm2 shows"), ::testing::Not(HasSubstr("Root"))));

  const Command::Result unknown = Tandem({"inspect", "arm4", "--pid", run.pid()});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("no agent called arm4"));
  EXPECT_EQ(run.Finish().status, 0);
}

TEST(DebuggingACell, InspectSaysWhenThereIsNoSuchRun) {
  const Command::Result result = Tandem({"inspect", "arm1", "--pid", std::to_string(getpid())});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("is not a run of yours"));
}

TEST(DebuggingACell, BreakpointsStepsAndQueriesLeaveTheDigestAlone) {
  const ScratchFolder folder;
  Tandem({"run", "factory", "--pieces", "2", "--report", folder / "plain.json"});
  WatchedRun run({"factory", "--pieces", "2", "--report", folder / "watched.json", "--break",
                  "belief object(_)"});
  for (int i = 0; i < 6; ++i) {
    ASSERT_NE(run.Continue(), "");
    ASSERT_NE(run.Step(i % 2 == 0 ? Stride::STEP : Stride::EVENT, "arm2"), "");
    run.Type("arm2", "?next_consumer(C) & .random(R)");
  }
  run.Finish();

  const auto digest = [&](const char* name) {
    return nlohmann::json::parse(folder.Read(name))["digest"];
  };
  EXPECT_EQ(digest("watched.json"), digest("plain.json"));
}

}  // namespace
}  // namespace tandem::testing
