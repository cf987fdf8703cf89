// Whole runs through libfranka, mostly against a `tandem emulate` that they know only by address.

#include <csignal>
#include <optional>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "sim/emulator/reserved_address.h"
#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class EmulatedLab : public ::testing::Test {
 protected:
  using Words = std::vector<std::string>;
  static constexpr const char* kQuestion = "Is everyone clear of the cell?";

  void SetUp() override {
    if (!HasFrankaDriver()) GTEST_SKIP() << "this build has no libfranka";
  }

  void Emulate(const std::string& scenario, const std::string& arm, Words flags = {}) {
    flags.insert(flags.begin(), {kTandem, "emulate", scenario, "--arm", arm + "=" + address_.text(),
                                 "--report", folder_ / "lab.json"});
    ASSERT_THAT(lab_.emplace(flags).AwaitLine(), HasSubstr(address_.text()));
    Connect(arm);
  }
  void Connect(const std::string& arm) {
    for (const std::string& key :
         Words{"driver=franka", "realtime=waived", "speed=1", "address=" + address_.text()}) {
      Set("arms." + arm + "." + key);
    }
  }
  void EmulateBench(const Words& flags = {}) {
    Emulate("bench", "panda", flags);
    Set("cameras.overhead.source=http://" + address_.text() + ":1340/overhead");
  }
  void Set(const std::string& setting) { settings_.insert(settings_.end(), {"--set", setting}); }

  Command& Start(Words words) {
    words.insert(words.begin(), kTandem);
    words.insert(words.end(), settings_.begin(), settings_.end());
    return command_.emplace(words);
  }
  nlohmann::json StopLab() {
    kill(lab_->pid(), SIGINT);
    lab_->Finish();
    return nlohmann::json::parse(folder_.Read("lab.json"));
  }

  ScratchFolder folder_;
  emulator::ReservedAddress address_;
  std::optional<Command> lab_;
  Words settings_;
  std::optional<Command> command_;
};

TEST_F(EmulatedLab, ADriversDeathEndsTheRunWithItsCauseAndAWholeReport) {
  Command& run =
      Start({"run", "factory-franka", "--pieces", "100", "--report", folder_ / "run.json"});
  run.AwaitLine();
  Command({"pkill", "-KILL", "--oldest", "--pgroup", std::to_string(run.pid()), "tandem-franka"})
      .Finish();

  const Command::Result result = run.Finish();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, ::testing::ContainsRegex("the driver of arm[123] crashed"));
  EXPECT_GE(nlohmann::json::parse(folder_.Read("run.json"))["pieces"].size(), 1);
}

class EmulatedBench : public EmulatedLab, public ::testing::WithParamInterface<std::string> {};

TEST_P(EmulatedBench, SortsOnATiltedTableWithNoSimulationOfItsOwnAndNoReflex) {
  Set("arms.panda.tool=" + GetParam());
  EmulateBench({"--pieces", "2", "--set", "arms.panda.tool=" + GetParam(), "--set",
                "tables.bench.flaws={shift: [0, 0, 5mm], turn: [0, 1deg, 0]}"});
  const Command::Result result =
      Start({"run", "bench", "--pieces", "2", "--yes", "--report", folder_ / "run.json"}).Finish();
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.err, HasSubstr("No referee"));
  EXPECT_EQ(nlohmann::json::parse(folder_.Read("run.json"))["referee"], false);

  const nlohmann::json truth = StopLab();
  EXPECT_EQ(truth["sorted"], 2);
  EXPECT_EQ(truth["collisions"], 0);
  EXPECT_EQ(truth["arms"][0]["reflexes"], 0);
}

INSTANTIATE_TEST_SUITE_P(With, EmulatedBench, ::testing::Values("suction", "hand"),
                         [](const auto& tool) { return tool.param; });

TEST_F(EmulatedLab, OnePandaRunsTheFactoryWithVirtualPieces) {
  Emulate("factory", "arm2", {"--pieces", "0"});
  const Command::Result result = Start({"run", "factory", "--pieces", "2", "--yes"}).Finish();
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_GE(StopLab()["arms"][1]["motions"], 8);
}

TEST_F(EmulatedLab, WithNobodyToConfirmNothingMoves) {
  EmulateBench();
  const Command::Result result = Start({"run", "bench"}).Finish();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("Real arms will move"), HasSubstr("Nobody was there")));
  EXPECT_EQ(StopLab()["arms"][0]["motions"], 0);
}

TEST_F(EmulatedLab, AfterAFaultItGoesOnOnlyOnceTheOperatorConfirmsWhateverYesSaid) {
  EmulateBench({"--inject", "panda:late_packets+0.05"});
  Command& run = Start({"run", "bench", "--pieces", "1", "--yes"});
  run.AwaitError(kQuestion);
  run.Type("\n");
  const Command::Result result = run.Finish();
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.err, HasSubstr("Sorted 1 of 1"));  // Though the feeder has more.
  EXPECT_THAT(result.out, HasSubstr("stopped: late_packets"));
  EXPECT_THAT(result.err, HasSubstr("give it a wired network port of its own"));
}

TEST_F(EmulatedLab, CtrlCBrakesTheArmWithoutAReflex) {
  EmulateBench();
  Command& run = Start({"run", "bench", "--yes"});
  ASSERT_THAT(run.AwaitLine(), HasSubstr("put a "));
  kill(-run.pid(), SIGINT);
  EXPECT_EQ(run.Finish().status, 128 + SIGINT);
  EXPECT_EQ(StopLab()["arms"][0]["reflexes"], 0);
}

TEST_F(EmulatedLab, EachStepIsDescribedAndWaitsForAKey) {
  EmulateBench();
  const Command::Result result =
      Start({"arm", "move", "0.4", "0", "0.2", "--scenario", "bench", "--yes", "--step"}).Finish();
  EXPECT_THAT(result.err, ::testing::ContainsRegex("to .0.400, 0.000, 0.200.[^\n]*\nNobody"));
  EXPECT_EQ(StopLab()["arms"][0]["motions"], 0);
}

TEST_F(EmulatedLab, APlaceIsMarkedWhereTheToolWasLeft) {
  folder_.Copy("bench");
  EmulateBench({"--pieces", "0"});
  const std::string cell = folder_.path();
  ASSERT_EQ(
      Start({"arm", "move", "0.42", "-0.2", "0.1", "--scenario", cell, "--yes"}).Finish().status,
      0);
  const Command::Result result = Start({"arm", "mark", "feeder", "--scenario", cell}).Finish();
  EXPECT_THAT(result.out, AllOf(HasSubstr("Stored (0.4200, -0.2000"), HasSubstr("of feeder")));
  EXPECT_THAT(folder_.Read("marks.yaml"), HasSubstr("feeder:"));
}

TEST_F(EmulatedLab, TheDoctorMovesNothingAndGivesACureForEachTrouble) {
  EmulateBench({"--inject", "panda:brakes_closed"});
  const Command::Result result = Start({"doctor", "bench"}).Finish();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("ok   panda arm UDP"), HasSubstr("ok   panda tool"),
                    HasSubstr("brakes are closed. Cure: unlock the joints in Desk"),
                    HasSubstr("ok   overhead frames"), HasSubstr("FAIL overhead calibration")));
  EXPECT_EQ(StopLab()["arms"][0]["motions"], 0);

  EXPECT_THAT(Start({"doctor", "bench"}).Finish().out,
              AllOf(HasSubstr("FAIL panda arm TCP"), HasSubstr("start `tandem emulate`"),
                    Not(HasSubstr("ok   overhead"))));
}

TEST_F(EmulatedLab, TheFrankaFactoryRecoversFromAFaultOnEachArm) {
  Set("arms.arm1.inject=[user_stop@4+1]");
  Set("arms.arm2.inject=[reflex@0.5]");
  Set("arms.arm3.inject=[link_lost@1+0.5]");
  const Command::Result result = Start({"run", "factory-franka", "--pieces", "3"}).Finish();
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("user_stop: "), HasSubstr("reflex: "), HasSubstr("link_lost: ")));
}

TEST(WithoutLibfranka, AskingForItsDriverSaysWhatToInstall) {
  if (HasFrankaDriver()) GTEST_SKIP() << "this build has libfranka";
  const Command::Result result = Tandem({"run", "factory-franka"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("install libfranka 0.9.2"));
}

}  // namespace
}  // namespace tandem::testing
