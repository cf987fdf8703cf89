// Simulated cells with a real one's troubles: a Hand, no depth, and things not quite in place.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"
#include "vision/calibration_file.h"

namespace tandem::testing {
namespace {

using ::testing::HasSubstr;

class ImperfectCell : public ::testing::TestWithParam<std::string> {
 protected:
  Command::Result Try(std::vector<std::string> words) const {
    for (const std::string& setting : settings_) words.insert(words.end(), {"--set", setting});
    return Tandem(std::move(words));
  }

  void ExpectToSort(const std::string& scenario, int pieces, int seed = 1) const {
    const Command::Result result =
        Try({"run", scenario, "--pieces", std::to_string(pieces), "--seed", std::to_string(seed),
             "--report", folder_ / "report.json"});
    EXPECT_EQ(result.status, 0) << "seed " << seed << '\n' << result.out << result.err;
    EXPECT_EQ(nlohmann::json::parse(folder_.Read("report.json"))["sorted"], pieces);
  }

  ScratchFolder folder_;
  std::vector<std::string> settings_;
};

TEST_P(ImperfectCell, TheSamePlansSortWithEitherTool) {
  settings_ = {"arms.panda.tool=" + GetParam()};
  for (const int seed : {1, 2}) ExpectToSort("bench", 12, seed);
}

TEST_P(ImperfectCell, SortsByColourAloneOnATableThatIsTiltedAndTooHighOrLow) {
  for (const std::string shift : {"5mm", "-5mm"}) {
    settings_ = {"arms.panda.tool=" + GetParam(), "cameras.overhead.flaws={depth: false, noise: 2}",
                 "tables.bench.flaws={shift: [0, 0, " + shift + "], turn: [0.7deg, 0.7deg, 0]}"};
    ExpectToSort("bench", 6);
  }
}

INSTANTIATE_TEST_SUITE_P(With, ImperfectCell, ::testing::Values("suction", "hand"),
                         [](const auto& tool) { return tool.param; });

class MisplacedCamera : public ImperfectCell {};

TEST_F(MisplacedCamera, IsFoundToTwoMillimetresAndThenSortsByColourAlone) {
  settings_ = {
      "cameras.overhead.flaws={shift: [30mm, 0, 0], turn: [0, 3deg, 0], distortion: -0.15, "
      "noise: 2, depth: false}"};
  EXPECT_EQ(Try({"run", "bench", "--pieces", "1"}).status, 1);

  const Command::Result result = Try({"calibrate", "bench", "--out", folder_ / "found.yaml"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("mm, on points that were not used for the fit"));
  const vision::Calibration found = vision::ReadCalibration(folder_ / "found.yaml");
  EXPECT_LT(found.error.value_or(1), 0.002);
  EXPECT_NEAR(found.camera.X_WC.translation().x(), 0.48 + 0.03, 0.002);
  EXPECT_NEAR(found.distortion[0], -0.15, 0.02);

  settings_.push_back("cameras.overhead.calibration=" + folder_ / "found.yaml");
  ExpectToSort("bench", 6);
}

TEST_F(MisplacedCamera, EachOfTheFactorysIsFoundThoughItsBoardStartsOverALine) {
  for (const std::string camera : {"over_a", "over_b", "over_c"}) {
    settings_.push_back("cameras." + camera +
                        ".flaws={shift: [20mm, -20mm, 10mm], turn: [2deg, -2deg, 1deg], "
                        "distortion: -0.15, depth: false}");
    const std::string file = folder_ / (camera + ".yaml");
    const Command::Result result = Try({"calibrate", "factory", "--camera", camera, "--out", file});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_LT(vision::ReadCalibration(file).error.value_or(1), 0.002);
    settings_.push_back("cameras." + camera + ".calibration=" + file);
  }
  ExpectToSort("factory", 12);
}

TEST(ArmCommand, MovesASimulatedArmAndSaysWhatItCannotReach) {
  const Command::Result moved =
      Tandem({"arm", "move", "0.4", "0.1", "0.2", "--scenario", "bench", "--json"});
  ASSERT_EQ(moved.status, 0) << moved.err;
  EXPECT_THAT(nlohmann::json::parse(moved.out)["position"].get<std::vector<double>>(),
              ::testing::Pointwise(::testing::DoubleNear(0.001), {0.4, 0.1, 0.2}));

  const Command::Result far = Tandem({"arm", "move", "2", "0", "0.2", "--scenario", "bench"});
  EXPECT_EQ(far.status, 1);
  EXPECT_THAT(far.err, HasSubstr("out_of_reach"));
}

TEST(ArmCommand, TakesUnitsAndNamesItsDriver) {
  const Command::Result moved =
      Tandem({"arm", "move", "40cm", "-100mm", "0.2", "--yaw", "30deg", "--scenario", "bench"});
  EXPECT_THAT(moved.out,
              ::testing::ContainsRegex("driver  simulated\n.*tool    0.(39|40).. -0.(09|10).. "))
      << moved.err;
}

TEST(ArmCommand, NeitherGripsNorMarksThinAir) {
  const ScratchFolder folder;
  folder.Copy("bench");
  const Command::Result gripped = Tandem({"arm", "grip", "--scenario", folder.path()});
  EXPECT_EQ(gripped.status, 1);
  EXPECT_THAT(gripped.err, HasSubstr("missed_grasp"));
  EXPECT_THAT(Tandem({"arm", "mark", "feeder", "--scenario", folder.path()}).err,
              HasSubstr("200 mm above feeder"));
  EXPECT_FALSE(std::filesystem::exists(folder / "marks.yaml"));
}

TEST(ArmCommand, IsSparedTheScenariosFaultsAndWaitsForNoRemoteAgent) {
  const Command::Result result =
      Tandem({"arm", "move", "0.4", "0.1", "0.2", "--scenario", "bench", "--set",
              "faults.blank_frame.at=0.1", "--set", "remote=[sorter]"});
  EXPECT_EQ(result.status, 0) << result.err;
}

}  // namespace
}  // namespace tandem::testing
