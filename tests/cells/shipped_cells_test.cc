#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

#include "tests/cells/own_cell.h"

namespace tandem::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

class ShippedCell : public OwnCell, public ::testing::WithParamInterface<int> {
 protected:
  json RunSeed(const std::string& name) {
    json report = RunTarget(name, {"--seed", std::to_string(GetParam())});
    for (const char* fault : {"lost", "collisions", "zone_violations", "limit_violations"}) {
      EXPECT_EQ(report[fault], 0) << fault;
    }
    return report;
  }
};

// In seeds 4 and 13, Bullet leaves a wedge rocking on its tray.
INSTANTIATE_TEST_SUITE_P(Seeds, ShippedCell, ::testing::Values(1, 4, 13));

TEST_P(ShippedCell, TheMarketSortsEveryPieceAndBothConsumersWinSome) {
  EXPECT_EQ(RunSeed("factory-market")["sorted"], 12);
  EXPECT_THAT(result_.out, ::testing::AllOf(HasSubstr("[arm1] put"), HasSubstr("[arm3] put")));
}

TEST_F(OwnCell, InTheMarketTheNearerBinWinsUntilItIsFuller) {
  RunTarget("factory-market", {"--pieces", "4", "--set", "feeders.feeder.shapes=[square]", "--set",
                               "feeders.feeder.delay=10", "--set", "bins.a_square.shape=circle",
                               "--set", "bins.a_circle.shape=square"});
  EXPECT_EQ(result_.out,
            "[arm3] put a square in c_square\n[arm3] put a square in c_square\n"
            "[arm1] put a square in a_circle\n[arm3] put a square in c_square\n");
}

TEST_P(ShippedCell, InTheMarketOneConsumerLeavesAndAnotherJoinsInMidRun) {
  const json report = RunTarget("factory-market", {"--seed", std::to_string(GetParam()), "--set",
                                                   "agents.arm1.beliefs=['away(20, 1000)']",
                                                   "--set", "agents.arm3.beliefs=['away(0, 30)']"});
  EXPECT_EQ(report["sorted"], 12);
  EXPECT_LT(result_.out.rfind("[arm1] put"), result_.out.find("[arm3] put"));
  EXPECT_THAT(result_.out, HasSubstr("[arm3] put"));
}

TEST_P(ShippedCell, KittingFillsEachSlotByShapeColourAndAngle) {
  struct Order {
    std::string kind;
    double degrees;
  };
  std::map<std::string, Order> open = {
      {"first_1", {"red square", 0}},    {"first_2", {"blue wedge", 90}},
      {"first_3", {"blue square", 45}},  {"second_1", {"red wedge", 180}},
      {"second_2", {"blue square", 30}}, {"second_3", {"red wedge", -60}}};
  const json report = RunSeed("kitting");
  for (const json& piece : report["pieces"]) {
    const auto order = piece["place"].is_null() ? open.end() : open.find(piece["place"]);
    if (order == open.end()) continue;
    const std::string shape = piece["shape"];
    EXPECT_EQ(piece["colour"].get<std::string>() + ' ' + shape, order->second.kind);
    const double degrees = piece["angle"].get<double>() * 180 / std::numbers::pi;
    EXPECT_NEAR(std::remainder(degrees - order->second.degrees, shape == "square" ? 90 : 360), 0,
                5);
    open.erase(order);
  }
  EXPECT_EQ(open.size(), 0);
}

class KittingWithFaults : public OwnCell, public ::testing::WithParamInterface<int> {};

// In seed 40, a piece falls into a slot that wants another.
INSTANTIATE_TEST_SUITE_P(Seeds, KittingWithFaults, ::testing::Values(5, 40));

TEST_P(KittingWithFaults, ASweepRecoversFromMissedGraspsAndDroppedPieces) {
  const Command::Result result =
      Tandem({"sweep", "kitting", "--seeds", std::to_string(GetParam()), "--set",
              "faults.dropped_piece.chance=10%", "--set", "faults.missed_grasp.chance=10%",
              "--timeout", "800", "--out", folder_ / "out"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_GT(nlohmann::json::parse(folder_.Read("out/results.json"))["runs"][0]["faults"], 1);
}

TEST_P(ShippedCell, TheLineSortsWhatItsBeltBrings) {
  const json report = RunSeed("factory-line");
  EXPECT_EQ(report["arms"].size(), 9);
  EXPECT_EQ(report["sorted"], 24);
}

TEST_P(ShippedCell, TheFactoryWithAPersonWaitsForTheirHandAndGoesOn) {
  EXPECT_EQ(RunSeed("factory-human")["sorted"], 12);
  EXPECT_THAT(result_.err, HasSubstr("there is a hand in loading"));
}

class Kitting : public OwnCell {};

TEST_F(Kitting, GoesRoundItsWallTheSameWayEachTime) {
  const json first = RunTarget("kitting");
  EXPECT_EQ(RunTarget("kitting")["digest"], first["digest"]);
  EXPECT_NE(RunTarget("kitting", {"--set", "obstacles.wall=none"})["sim_seconds"],
            first["sim_seconds"]);
}

class Person : public OwnCell {
 protected:
  Person() {
    Describe(R"(
      extends: factory-human
      patience: 20s
      agents:
        worker: {plans: visitor.asl}
        arm2: {plans: mover.asl}
      arms:
        arm2: {speed: 0.05})");
    // The atomic plan keeps every other from taking a step.
    folder_.Write("mover.asl", R"(
      !go. +!go <- .claim(loading); !!delay; .move_to(-0.4, -0.35, 0.3); .print(arrived); .stopMAS.
      +!delay <- .wait(100); !ponder.
      @ponder[atomic] +!ponder <- .wait(12000).)");
  }

  // When the moving arm stood still, in whole seconds.
  std::vector<int> SecondsAtRest() {
    Run({"--trace", folder_ / "trace.csv"}, 1);
    std::map<int, std::vector<double>> first_joint;
    std::istringstream rows(folder_.Read("trace.csv"));
    for (std::string row; std::getline(rows, row);) {
      const std::size_t arm = row.find(",arm2,,");
      if (arm != std::string::npos)
        first_joint[std::stoi(row)].push_back(std::stod(row.substr(arm + 7)));
    }
    std::vector<int> seconds;
    for (const auto& [second, q] : first_joint) {
      if (std::abs(q.back() - q.front()) < 1e-4) seconds.push_back(second);
    }
    return seconds;
  }
};

TEST_F(Person, AHandBrakesTheArmWhileItsPlansCannotRunAndItThenGoesOn) {
  folder_.Write("visitor.asl", "!go. +!go <- .wait(1).");
  EXPECT_THAT(SecondsAtRest(), Not(::testing::Contains(::testing::Lt(5))));

  folder_.Write(
      "visitor.asl",
      "!go. +!go <- .reach(feeder); .wait(3000); .withdraw. -!go <- .wait(3000); .withdraw.");
  const std::vector<int> seconds = SecondsAtRest();
  EXPECT_THAT(seconds, ::testing::IsSupersetOf({2, 3}));
  EXPECT_THAT(seconds, Not(::testing::Contains(7)));
  EXPECT_THAT(result_.out, HasSubstr("arrived"));
  EXPECT_EQ(Report()["collisions"], 0);
}

TEST_F(Person, AnswersAQuestionFromAPlan) {
  folder_.Write("visitor.asl", R"({ include("person.asl") }
    +asked(Question) <- .print(Question); .wait(offer("blue", Goal)); !Goal.)");
  folder_.Write("mover.asl", R"(!go. +!go <-
    .send(worker, askOne, answer("Which?", [red, blue], _), answer(_, _, A)); .print(A); .stopMAS.)");
  Run({}, 1);
  EXPECT_EQ(result_.out, "[worker] Which?\n[arm2] blue\n");
}

}  // namespace
}  // namespace tandem::testing
