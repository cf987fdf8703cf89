#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/marks.h"
#include "tests/support/cells.h"
#include "tests/support/scratch_folder.h"
#include "vision/calibration_file.h"

namespace tandem::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

launcher::Overrides Real(const std::string& arm, launcher::Overrides more = {}) {
  more.insert({{"arms." + arm + ".driver", "franka"}, {"arms." + arm + ".address", "127.0.0.2"}});
  return more;
}

auto Refuses(const std::string& reason) { return ThrowsMessage<InputError>(HasSubstr(reason)); }

TEST(RealArmEntry, IsSlowCautiousAndNeedsRealTimeUnlessItSaysOtherwise) {
  const robot::WorldSetup world = Shipped("bench", Real("panda")).world;
  EXPECT_EQ(world.cell.arms[0].speed, 0.25);
  EXPECT_TRUE(world.drives.at(0).franka.require_realtime);
  EXPECT_EQ(world.drives[0].franka.automatic_recoveries, 0);
  EXPECT_FALSE(world.confirmed);

  const robot::WorldSetup bold =
      Shipped("bench", Real("panda", {{"arms.panda.speed", "1"},
                                      {"arms.panda.realtime", "waived"},
                                      {"arms.panda.payload.mass", "0.4"}}))
          .world;
  EXPECT_EQ(bold.cell.arms[0].speed, 1);
  EXPECT_FALSE(bold.drives.at(0).franka.require_realtime);
  EXPECT_EQ(bold.drives[0].franka.payload.mass, 0.4);
}

TEST(RealArmEntry, NeedsAnAddressOfItsOwn) {
  EXPECT_THAT([] { Factory({{"arms.arm1.driver", "franka"}}); }, Refuses("the key 'address'"));
  EXPECT_THAT([] { Factory({{"arms.arm1.address", "127.0.0.2"}}); }, Refuses("`driver: franka`"));
  EXPECT_THAT([] { Factory(Real("arm1", Real("arm2"))); }, Refuses("arm1 has this address too"));
}

TEST(RealDevices, TakeNoInjectedFaultsOrFlaws) {
  EXPECT_THAT([] { Factory(Real("arm1", {{"arms.arm1.inject", "[reflex@1]"}})); },
              Refuses("never injected into a real arm"));
  EXPECT_THAT(
      [] {
        Shipped("bench", Real("panda", {{"cameras.overhead.source", "0"},
                                        {"cameras.overhead.flaws.noise", "3"}}));
      },
      Refuses("never added to a real camera"));
}

TEST(RealDevices, AloneNeedNoSimulationAndWaitForPiecesWithoutEnd) {
  const auto scenario = Shipped("bench", Real("panda", {{"cameras.overhead.source", "0"}}));
  EXPECT_FALSE(scenario.needs_simulation());
  EXPECT_FALSE(scenario.world.drives.at(0).virtual_pieces);
  EXPECT_EQ(scenario.world.pieces, 0);
}

TEST(MixedCell, GivesARealArmVirtualPiecesUnderSimulatedCameras) {
  const launcher::Scenario scenario = Factory(Real("arm2"));
  EXPECT_TRUE(scenario.needs_simulation());
  EXPECT_TRUE(scenario.world.drives.at(0).virtual_pieces);
}

TEST(MixedCell, RefusesAHandOverBetweenRealAndSimulatedPieces) {
  EXPECT_THAT([] { Factory(Real("arm1", {{"cameras.over_a.source", "0"}})); },
              Refuses("arm1 cannot hand over between real pieces at a_square"));
  EXPECT_THAT([] { Shipped("bench", {{"cameras.overhead.source", "0"}}); },
              Refuses("panda is simulated, and cannot be handed the real pieces"));
}

TEST(FactoryFranka, IsTheFactoryInAllButItsDrivers) {
  const launcher::Scenario franka = Shipped("factory-franka");
  const launcher::Scenario factory = Factory();
  EXPECT_EQ(Pack(franka.world.cell), Pack(factory.world.cell));
  ASSERT_EQ(franka.world.drives.size(), factory.agents.size());
  for (std::size_t i = 0; i < factory.agents.size(); ++i) {
    EXPECT_TRUE(franka.world.drives[i].emulated);
    EXPECT_TRUE(std::filesystem::equivalent(franka.agents[i].plans, factory.agents[i].plans));
  }
  EXPECT_FALSE(franka.has_real_device());
}

TEST(CameraEntry, TakesItsLensAndPoseFromACalibrationOfItsOwnSize) {
  const ScratchFolder folder;
  const robot::Camera described = Shipped("bench").world.cell.cameras[0];
  vision::Calibration measured{described.model, {-0.1}, true};
  measured.camera.X_WC.pretranslate(Eigen::Vector3d(0.01, 0, 0));
  folder.Write("overhead.yaml", vision::ToYaml(measured));
  launcher::Overrides overrides = {{"cameras.overhead.calibration", folder / "overhead.yaml"}};

  const robot::Camera camera = Shipped("bench", overrides).world.cell.cameras[0];
  EXPECT_TRUE(camera.model.X_WC.isApprox(measured.camera.X_WC, 1e-6));
  EXPECT_EQ(camera.distortion[0], -0.1);

  overrides["cameras.overhead.resolution"] = "[1280, 720]";
  EXPECT_THAT([&] { Shipped("bench", overrides); }, Refuses("calibrated at 640x480"));
}

TEST(Flaws, AreKeptFromAgents) {
  const launcher::Scenario scenario =
      Shipped("bench", {{"tables.bench.flaws.shift", "[0, 0, 5mm]"},
                        {"cameras.overhead.flaws.shift", "[30mm, 0, 0]"}});
  EXPECT_NE(Pack(scenario.world.cell), Pack(Shipped("bench").world.cell));
  EXPECT_EQ(Pack(scenario.agents[0].cell), Pack(Shipped("bench").agents[0].cell));
}

class MarkedBench : public ::testing::Test {
 protected:
  MarkedBench() { folder_.Copy("bench"); }

  [[nodiscard]] robot::Cell Read() const {
    const launcher::Installation build(TANDEM_BUILD_DIR);
    return launcher::ReadScenario(folder_ / "scenario.yaml", {}, build).world.cell;
  }
  [[nodiscard]] robot::Place PlaceCalled(const std::string& name) const {
    return *FindNamed(Read().places, name);
  }
  std::string Mark(const std::string& name, const Eigen::Vector3d& p_WM) {
    const robot::Cell cell = Read();
    return launcher::Marks(folder_ / "scenario.yaml", cell).Add(name, p_WM, cell);
  }

  ScratchFolder folder_;
};

TEST_F(MarkedBench, APlaceMovesToItsLatestMark) {
  Mark("feeder", {0.5, -0.2, 0});
  Mark("feeder", {0.44, -0.26, 0.01});
  EXPECT_TRUE(PlaceCalled("feeder").p_WP.isApprox(Eigen::Vector3d(0.44, -0.26, 0)));
}

TEST_F(MarkedBench, ABinLiesBetweenTwoCorners) {
  EXPECT_THAT(Mark("squares", {0.28, 0, 0}), HasSubstr("opposite corner"));
  EXPECT_THAT(Mark("squares", {0.44, 0.14, 0}), HasSubstr("160 by 140 mm"));
  EXPECT_TRUE(PlaceCalled("squares").p_WP.isApprox(Eigen::Vector3d(0.36, 0.07, 0)));
  EXPECT_TRUE(PlaceCalled("squares").size.isApprox(Eigen::Vector2d(0.16, 0.14)));
}

TEST_F(MarkedBench, EachPlaceTakesItsHeightFromThePlaneOfItsTable) {
  Mark("bench", {0.3, -0.3, 0.003});
  EXPECT_THAT(Mark("bench", {0.3, 0.3, 0.003}), HasSubstr("three points"));
  Mark("bench", {0.6, 0, 0.006});
  for (const robot::Place& place : Read().places) {
    EXPECT_NEAR(place.p_WP.z(), place.p_WP.x() / 100, 1e-6) << place.name;
  }
}

TEST_F(MarkedBench, AMistakeThatAMarkMayHaveCausedNamesItsFile) {
  Mark("feeder", {0.44, -0.26, 0});
  folder_.Edit("scenario.yaml", "\narms:",
               "\nobstacles: {post: {at: [0.44, -0.26], size: [0.02, 0.02, 0.2]}}\narms:");
  EXPECT_THAT([&] { return Read(); }, Refuses("marks.yaml: note: what is marked here"));
}

TEST_F(MarkedBench, AMarkOfNothingOrOfANewerFormatIsRefusedWithItsLine) {
  folder_.Write("marks.yaml", "format: 1\nmarks:\n  feedr: [[0.4, -0.2, 0]]\n");
  EXPECT_THAT([&] { return Read(); }, Refuses("marks.yaml:3:"));
  folder_.Write("marks.yaml", "format: 2\nmarks: {}\n");
  EXPECT_THAT([&] { return Read(); }, Refuses("newer format"));
}

}  // namespace
}  // namespace tandem::testing
