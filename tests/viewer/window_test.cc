#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "sim/emulator/reserved_address.h"
#include "tests/support/watched_run.h"
#include "tests/viewer/puppet.h"
#include "tests/viewer/stored_run.h"

namespace tandem::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class Window : public ::testing::Test {
 protected:
  Window() { folder_.CopyFactory(); }

  [[nodiscard]] Words RunCommand(Words flags) const {
    flags.insert(flags.begin(),
                 {kTandem, "run", folder_.path(), "--report", folder_ / "report.json"});
    return flags;
  }

  // A headless run, paused at its start, with a window attached.
  const Puppet& Attach(Words flags = {}) {
    flags.insert(flags.end(), {"--headless", "--paused"});
    AwaitRun(run_.emplace(RunCommand(flags)));
    return window_.emplace(display_, Words{"--pid", std::to_string(run_->pid())});
  }

  [[nodiscard]] json Inspect() const {
    return json::parse(Tandem({"inspect", "--json", "--pid", std::to_string(run_->pid())}).out);
  }
  [[nodiscard]] json Report() const { return json::parse(folder_.Read("report.json")); }

  // Kills the window, which leaves the run to go on to its end.
  json Finish() {
    window_.reset();
    const Command::Result result = run_->Finish();
    EXPECT_EQ(result.status, 0) << result.err;
    return Report();
  }

  ScratchFolder folder_;
  VirtualDisplay display_;
  std::optional<Command> run_;
  std::optional<Puppet> window_;
};

TEST_F(Window, PausesResumesAndChangesTheSpeedOfTheRun) {
  const Puppet& window = Attach({"--speed", "1", "--pieces", "1000"});
  EXPECT_EQ(window.Now(), 0);
  window.Click("Play");
  Eventually("the clock", [&] { return window.Now() > 0.2; });
  window.Click("Pause");
  window.Find("status", "Paused");
  EXPECT_EQ(Inspect()["paused"], true);
  EXPECT_NEAR(Inspect()["time"], window.Now(), 0.006);

  window.Click("speed");
  window.Click("5×");
  window.Find("speed", "5×");
  window.Press("space");
  window.Find("status", "Running");
  EXPECT_EQ(Inspect()["paused"], false);
}

TEST_F(Window, DrawsAScenarioAgainWithItsErrorsAtEachSave) {
  const Puppet& window = window_.emplace(display_, Words{folder_.path()});
  window.Find("status", "No errors");
  folder_.Edit("scenario.yaml", "[1.10, 0.22]", "[1.55, 0.22]");
  EXPECT_THAT(window.Find("error 1").text, HasSubstr("a_triangle is out of arm1's reach"));
  folder_.Edit("scenario.yaml", "pieces:", "peices:");
  window.Find("error 1", "unknown key");
}

TEST_F(Window, PlaysAPersonWhoLoadsTheFeederAndAnswersAQuestion) {
  folder_.Write("asker.asl", R"(!ask. +!ask <-
      .send(worker, askOne, answer("Ready, \"Bo\"?", [go], _), answer(_, _, A)); .metric(A, 1).)");
  folder_.Write("scenario.yaml", R"(
      extends: factory-human
      pieces: 1
      agents: {worker: {plans: person.asl}, foreman: {plans: asker.asl}})");
  const Puppet& window = Attach({"--speed", "4"});
  window.Click("Play");
  window.Find("question", "Ready, \"Bo\"?");
  window.Click("go");
  window.Click("Load feeder");
  const Command::Result result = run_->Finish();
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(Report()["metrics"]["go"], 1);
}

TEST_F(Window, CausesAFaultWithAClick) {
  const Puppet& window = Attach({"--pieces", "1"});
  for (const char* fault : {"kill arm1", "missed_grasp arm2"}) {
    window.Click("Faults");
    window.Click(fault);
  }
  window.Click("Play");
  run_->AwaitError("missed_grasp at");
  const json report = Finish();
  EXPECT_EQ(report["faults"].size(), 2);
  EXPECT_EQ(report["agents"][0]["restarts"], 1);
}

TEST_F(Window, ConfirmsARealArmsStartAndAsksAgainAfterStop) {
  if (!HasFrankaDriver()) GTEST_SKIP() << "this build has no libfranka";
  const emulator::ReservedAddress address;
  Command lab({kTandem, "emulate", "factory", "--pieces", "0", "--arm", "arm2=" + address.text()});
  lab.AwaitLine();
  AwaitRun(run_.emplace(
      RunCommand({"--headless", "--set", "arms.arm2.driver=franka", "--set",
                  "arms.arm2.realtime=waived", "--set", "arms.arm2.address=" + address.text()})));
  const Puppet& window = window_.emplace(display_, Words{"--pid", std::to_string(run_->pid())});
  window.Find("question", "Real arms will move: arm2");
  window.Click("Confirm");
  window.Find("status", "Running");

  window.Click("Stop");
  window.Find("status", "Paused");
  window.Click("Play");
  window.Find("question", "The run was paused. Is everyone clear of the cell?");
}

TEST_F(Window, ShowsAGridWorldAsItWasAtEachMomentOfARecording) {
  const std::string recording = folder_ / "orchard.db";
  Tandem({"run", "orchard", "--headless", "--speed", "max", "--record", recording});
  const Puppet window(display_, {recording, "--at", "0.1"});
  window.Find("grid", "Step 0, with 12 left");
  window.Find("on the grid: picker2", "0,0");
  window.Press("End");
  window.Find("grid", "with 0 left");
}

TEST_F(Window, DrawsTheSoccerPitchAndChoosesAPlayerThatIsClicked) {
  const std::string recording = folder_ / "soccer.db";
  Tandem({"run", "soccer", "--headless", "--set", "cycles=20", "--record", recording});
  const Puppet window(display_, {recording, "--at", "0.4"});
  window.Find("world", "red 0, blue 0. Cycle 0");
  window.Click(window.Find("in the world: blue4", "30.0,"));
  window.Find("agent", "blue4");
}

TEST_F(Window, ListsPlansThatAreWrittenInCpp) {
  const std::string recording = folder_ / "ward.db";
  Tandem({"run", "patient-monitor", "--headless", "--set", "days=1", "--record", recording});
  const Puppet window(display_,
                      {recording, "--at", "60", "--agent", "assessor", "--show", "plans"});
  window.Find("file", "monitor.cc");
}

TEST_F(Window, ShowsAnOrganisationAndItsArtifactsAsTheyWereAtEachMomentOfARecording) {
  const std::string recording = folder_ / "house.db";
  Tandem({"run", "house", "--headless", "--record", recording});
  const Puppet window(display_, {recording, "--at", "13"});
  window.Find("site masonry", "masonry (1): mason");
  window.Find("build walls", "satisfied, by mason");
  window.Find("build pipes", "enabled, with fitter");
  window.Find("build paint", "waiting");
  window.Find("obligation done(build,pipes,fitter)", " s, in 9.");
  window.Press("End");
  window.Find("build move_in", "satisfied");
  window.Click("Artifacts");
  window.Find("artifact wiring", "winner(sparks)");
}

TEST_F(Window, APanelsButtonsAndFieldsReachThePlans) {
  folder_.Write("a.asl", R"(
      !open.
      +!open <- makeArtifact(desk, "tandem.Panel", [], Id); focus(Id);
                addField(n, "Count", 1); addField(note, "Note", ""); addButton(go, "Go on"); .wait(1e9).
      +entered(n, N) <- setField(n, 2 * N).
      +pressed(go) : field(n, _, N) & field(note, _, Text) <- .print(N, " ", Text); .stopMAS.)");
  folder_.Write("a.jcm", "mas m { agent a }");
  AwaitRun(run_.emplace(
      Words{kTandem, "run", folder_ / "a.jcm", "--headless", "--paused", "--speed", "0.01"}));
  const Puppet& window = window_.emplace(display_, Words{"--pid", std::to_string(run_->pid())});
  window.Click("Play");
  window.Enter("Count", "x");
  window.Find("status", "Count takes a number");
  window.Enter("Count", "5");
  window.Find("Count", "10");
  window.Enter("Note", "\"), !b");
  window.Find("Note", "!b");
  window.Click("Go on");
  EXPECT_EQ(run_->Finish().out, "[a] 10 \"), !b\n");
}

TEST_F(Window, StopsAtABreakpointThatWasClickedAndStepsOnFromThere) {
  const Puppet& window = Attach();
  window.Click("arm3");
  window.Click("Plans");
  window.Click("line 14");
  window.Find("line 14", "breakpoint");
  window.Click("arm2");
  window.Click("Play");

  window.Find("status", "arm3 is about to run .claim(exchange) at consumer.asl:14");
  window.Find("agent", "arm3");
  EXPECT_THAT(Inspect()["stopped_because"].get<std::string>(), HasSubstr("consumer.asl:14"));
  window.Click("Step →");
  window.Find("status", "consumer.asl:15");
  window.Click("Event →");
  window.Find("status", "has chosen a plan for +!inspect(");
}

TEST_F(Window, StopsAtABreakpointThatWasTypedAndShowsThatMessageWhole) {
  const Puppet& window = Attach();
  window.Click("Breakpoints");
  window.Enter("new breakpoint", "message move_object(_, _)");
  window.Find("Breakpoints (1)");
  window.Click("status");
  window.Click("Play");
  window.Find("status", "has received achieve");

  window.Click("Messages");
  window.Click("message");
  EXPECT_EQ(window.Find("content").text, "move_object(exchange,_)");
}

TEST_F(Window, AClickOnAnArmSelectsItsAgentWhoseBeliefsCanBeAskedAndTold) {
  const Puppet& window = Attach();
  window.Find("agent", "arm2");
  window.Click("arm arm1");
  window.Find("agent", "arm1");

  window.Enter("prompt", "?bin_for(circle, Bin)");
  window.Find("answer", "Bin = a_circle");
  window.Enter("prompt", "+audited");
  window.Find("answer", "Added.");
  window.Click("Beliefs");
  window.Click("belief audited");
  EXPECT_EQ(window.Find("writer").text, "written by the user");
}

TEST_F(Window, AReloadShowsAMistakeAndTheOldPlansGoOn) {
  const Puppet& window = Attach({"--pieces", "1"});
  folder_.Edit("producer.asl", "!produce.", "!produce(");
  window.Click("Plans");
  window.Click("Reload");
  EXPECT_THAT(window.Find("answer", "error").text, HasSubstr("producer.asl:"));
  EXPECT_EQ(Finish()["sorted"], 1);
}

TEST_F(Window, APieceThatIsDraggedIntoItsBinIsSortedThere) {
  const Puppet& window = Attach({"--pieces", "1", "--break", "belief object(_)"});
  window.Click("Play");
  window.Find("status", "Stopped");
  window.Click("Top");

  const Puppet::Landmark piece = window.Find("piece 1");
  window.Drag(piece, window.Find("label a_" + piece.text));
  window.Find("status", "Moved the " + piece.text);

  const json report = Finish();
  EXPECT_EQ(report["sorted"], 1);
  EXPECT_GT(report["pieces"][0]["end"][0], 0.6) << "left alone, it goes to table c";
}

TEST_F(Window, ARightClickAddsAPieceOrTakesOneAway) {
  const Puppet& window = Attach({"--pieces", "1"});
  window.Click("Top");
  window.Click(window.Find("label c_circle"), "3");
  window.Click("Add: circle");
  window.Click(window.Find("piece 2", "circle"), "3");
  window.Click("Take this piece away");
  window.Find("status", "Took the circle away");

  const json report = Finish();
  EXPECT_EQ(std::pair(report["added"], report["taken_away"]), std::pair(json(1), json(1)));
}

TEST_F(Window, ScrubsARecordingBothWays) {
  const Puppet window(display_, {kStoredRun, "--at", "1"});
  Puppet::Landmark middle = window.Find("scrubber");
  window.Drag(middle, {1279, middle.y});
  window.Find("progress", "1 of 1 sorted");

  window.Drag({1200, middle.y}, middle);
  window.Find("label arm3", "picking");
  EXPECT_NEAR(window.Now(), 3.66, 0.1);
  window.Find("progress", "0 of 1 sorted");

  middle = window.Find("timeline");
  window.Click(middle);
  window.Find("label arm3", "dropping");
  window.Press("Home");
  window.Find("time", "0.00 s");
}

TEST_F(Window, ADragTurnsTheCellAndAPresetBringsItBack) {
  const Puppet window(display_, {kStoredRun, "--at", "1"});
  const Puppet::Landmark before = window.Find("arm arm1");
  window.Drag({60, 160}, {260, 160});
  EXPECT_NE(window.Find("arm arm1").x, before.x);
  window.Click("Overview");
  Eventually("the overview", [&] { return window.Find("arm arm1").x == before.x; });
}

TEST_F(Window, TheDigestIsTheSameWithItWithoutItAndWhenItIsKilled) {
  Command(RunCommand({"--pieces", "3"})).Finish();
  const json expected = Report()["digest"];

  const Command::Result watched =
      Command(display_.On(RunCommand({"--pieces", "3", "--speed", "5"}))).Finish();
  EXPECT_THAT(watched.err, ::testing::StartsWith("Sorted 3 of 3")) << "the window opened";
  EXPECT_EQ(Report()["digest"], expected);

  const Puppet& window = Attach({"--pieces", "3", "--speed", "3"});
  window.Click("Play");
  Eventually("the clock", [&] { return window.Now() > 1; });
  EXPECT_EQ(Finish()["digest"], expected);
}

TEST_F(Window, OpensWithARunOnADesktopAndHoldsItWhilePaused) {
  run_.emplace(display_.On(RunCommand({"--paused", "--seed", "5"})));
  EXPECT_EQ(Command(display_.On({"xdotool", "search", "--sync", "--name", "^Tandem: .*, seed 5$"}))
                .Finish()
                .status,
            0);
  EXPECT_EQ(Inspect()["time"], 0);
}

}  // namespace
}  // namespace tandem::testing
