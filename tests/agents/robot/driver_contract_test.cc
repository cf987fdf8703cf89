#include <filesystem>

#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "arms/planner.h"
#include "sim/driven_world.h"
#include "tests/support/cells.h"

// What every ArmDriver must do. The Franka driver goes through libfranka, to an emulator.
namespace tandem::testing {
namespace {

using arms::Ending;
using arms::Until;
using Eigen::Vector3d;
using ::testing::HasSubstr;
using ::testing::Optional;

const Vector3d kOverABin(1.1, 0.22, 0.15);
const Vector3d kOnTheTable(0.9, -0.05, 0);

// The factory's arm1, with nothing fed.
class DrivenArm : public ::testing::Test {
 protected:
  void Connect(const std::string& driver, launcher::Overrides overrides = {}) {
    overrides.insert({{"arms.arm1.driver", driver}, {"arms.arm1.address", "emulator"}});
    robot::WorldSetup setup = Factory(overrides).world;
    if (!setup.drives.empty() && !std::filesystem::exists(setup.driver_program)) {
      GTEST_SKIP() << "this build has no libfranka";
    }
    setup.pieces = 0;
    const robot::Arm& arm = setup.cell.arms[0];
    planner_.emplace(KinematicsOf(arm), std::vector<arms::Obstacle>(), arm.q_park);
    driven_.emplace(setup, 1);
  }

  arms::ArmDriver& arm() { return driven_->DriverOf(0); }
  Vector3d p_WT() { return planner_->kinematics().X_WT(arm().State().q).translation(); }

  void Wait(double seconds) {
    for (int i = 0; i * sim::kStepSeconds < seconds; ++i) driven_->Step();
  }

  arms::ArmState Finish() {
    const Time deadline = driven_->world().time() + std::chrono::seconds(30);
    arms::ArmState state = arm().State();
    for (; state.moving || state.tool_busy || state.connecting; state = arm().State()) {
      if (driven_->world().time() > deadline) throw std::runtime_error("it never finished");
      driven_->Step();
    }
    return state;
  }

  arms::Trajectory WayTo(const Vector3d& p_WG) {
    return std::get<arms::Trajectory>(
        planner_->MoveTo(arm().State().q_commanded, planner_->PostureAt(p_WG).value()));
  }

  arms::ArmState Do(const arms::Plan& plan, Until until = Until::kEnd) {
    EXPECT_EQ(arm().Follow(std::get<arms::Trajectory>(plan), until), std::nullopt);
    return Finish();
  }

  arms::ArmState Touch(const Vector3d& p_WG, Until until, const arms::Descent& descent = {}) {
    return Do(planner_->Approach(arm().State().q_commanded, p_WG, {}, descent), until);
  }

  const sim::Piece& AddSquare() {
    const vision::Shape& square = *FindNamed(vision::BuiltInShapes(), "square");
    sim::World& world = driven_->world();
    return world.pieces().at(world.AddPiece({.shape = square, .p_WS = kOnTheTable}));
  }

  std::optional<arms::Planner> planner_;
  std::optional<sim::DrivenWorld> driven_;
};

class AnyDriver : public DrivenArm, public ::testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override { Connect(GetParam()); }
};

TEST_P(AnyDriver, StartsAtRestWithNothingHeld) {
  const arms::ArmState state = Finish();
  EXPECT_EQ(state.fault, std::nullopt);
  EXPECT_FALSE(state.holding);
  EXPECT_LT((p_WT() - Vector3d(0.52, 0.14, 0.2)).norm(), 1e-4);
}

TEST_P(AnyDriver, IsMovingAtOnceAndArrivesAtTheEnd) {
  const arms::Trajectory way = WayTo(kOverABin);
  ASSERT_EQ(arm().Follow(way, Until::kEnd), std::nullopt);
  EXPECT_TRUE(arm().State().moving);
  const arms::ArmState state = Finish();
  EXPECT_EQ(state.ending, Ending::kArrived);
  EXPECT_GE(state.elapsed, way.duration() - 1e-9);
  EXPECT_LT((state.q_commanded - way.q_end()).norm(), 1e-4);
  EXPECT_LT((p_WT() - kOverABin).norm(), 2e-4);
}

TEST_P(AnyDriver, RefusesAMotionThatIsTooFastTooSoonOrFromElsewhere) {
  const arms::Trajectory way = WayTo(kOverABin);
  EXPECT_THAT(arm().Follow({way.knot_interval() / 2, way.control_points()}, Until::kEnd),
              Optional(HasSubstr("limit")));
  ASSERT_EQ(arm().Follow(way, Until::kEnd), std::nullopt);
  EXPECT_THAT(arm().Follow(way, Until::kEnd), Optional(HasSubstr("still moving")));
  Finish();
  EXPECT_THAT(arm().Follow(way, Until::kEnd), Optional(HasSubstr("does not start where")));
}

TEST_P(AnyDriver, BrakesAlongItsPathAndGoesOnFromThere) {
  const arms::Trajectory way = WayTo(kOverABin);
  ASSERT_EQ(arm().Follow(way, Until::kEnd), std::nullopt);
  Wait(0.2);
  arm().Stop();
  const arms::ArmState state = Finish();
  EXPECT_EQ(state.ending, Ending::kStopped);
  EXPECT_EQ(state.fault, std::nullopt);
  double off_path = INFINITY;
  for (int ms = 0; ms < 1000 * way.duration(); ++ms) {
    off_path = std::min(off_path, (way.PostureAt(ms / 1000.0) - state.q).norm());
  }
  EXPECT_LT(off_path, 0.003);  // A joint moves that far between two of these samples.
  EXPECT_EQ(Do(WayTo(kOverABin)).ending, Ending::kArrived);
}

TEST_P(AnyDriver, EndsADescentOnAPieceAndCarriesItThroughAStop) {
  const sim::Piece& piece = AddSquare();
  const Vector3d p_WP = kOnTheTable + Vector3d(0, 0, 0.03);
  EXPECT_EQ(Touch(p_WP, Until::kSeal, {0.015, 0.015}).ending, Ending::kContact);
  EXPECT_NEAR(p_WT().z(), p_WP.z(), 0.005);
  arm().Grip();
  ASSERT_TRUE(Finish().holding);

  ASSERT_EQ(arm().Follow(WayTo(kOverABin), Until::kEnd), std::nullopt);
  Wait(0.3);
  arm().Stop();
  EXPECT_TRUE(Finish().holding);
  EXPECT_GT(piece.p_WP().z(), 0.04);
  arm().Release();
  EXPECT_FALSE(Finish().holding);
}

TEST_P(AnyDriver, ADescentThatTouchesNothingArrivesAndTheToolHoldsNothing) {
  EXPECT_EQ(Touch(kOverABin, Until::kSeal).ending, Ending::kArrived);
  arm().Grip();
  EXPECT_FALSE(Finish().holding);
}

TEST_P(AnyDriver, FaultsAgainstTheTableAndMovesAgainOnlyAfterRecovering) {
  const arms::ArmState state = Do(planner_->Lift(arm().State().q_commanded, -0.3));
  EXPECT_EQ(state.ending, Ending::kFault);
  ASSERT_TRUE(state.fault);
  EXPECT_THAT(state.fault->advice, HasSubstr("recover"));
  const auto up = [&] { return planner_->Lift(arm().State().q_commanded, 0.1); };
  EXPECT_THAT(arm().Follow(std::get<arms::Trajectory>(up()), Until::kEnd),
              Optional(HasSubstr("fault")));
  Wait(0.5);  // It rebounds from the table.
  arm().Recover();
  EXPECT_EQ(Finish().fault, std::nullopt);
  const arms::ArmState after = Do(up());
  EXPECT_EQ(after.ending, Ending::kArrived) << after.fault.value_or(arms::Fault()).advice;
}

INSTANTIATE_TEST_SUITE_P(Contract, AnyDriver, ::testing::Values("simulated", "franka"),
                         [](const auto& info) { return std::string(info.param); });

class AnyDriverWithAHand : public AnyDriver {
 protected:
  void SetUp() override { Connect(GetParam(), {{"arms.arm1.tool", "hand"}}); }
};

TEST_P(AnyDriverWithAHand, FeelsTheTableBesideAPieceAndLiftsItByFriction) {
  const sim::Piece& piece = AddSquare();
  EXPECT_EQ(Touch(kOnTheTable, Until::kSeal, {0.015, 0.005, arms::Heading{0}}).ending,
            Ending::kContact);
  Do(planner_->Lift(arm().State().q_commanded, 0.004));
  arm().Grip();
  ASSERT_TRUE(Finish().holding);
  EXPECT_TRUE(Do(WayTo(kOverABin)).holding);
  EXPECT_LT((piece.p_WP() - kOverABin).norm(), 0.015);
  arm().Release();
  EXPECT_FALSE(Finish().holding);
  arm().Grip();
  EXPECT_FALSE(Finish().holding);
}

INSTANTIATE_TEST_SUITE_P(Contract, AnyDriverWithAHand, ::testing::Values("simulated", "franka"),
                         [](const auto& info) { return std::string(info.param); });

struct InjectedFault {
  const char* injection;
  const char* error;
  const char* advice;
};

class FrankaFault : public DrivenArm, public ::testing::WithParamInterface<InjectedFault> {
 protected:
  void SetUp() override {
    Connect("franka", {{"arms.arm1.inject", std::string("[") + GetParam().injection + "]"}});
  }
};

TEST_P(FrankaFault, EndsTheMotionWithItsOwnReasonAndCanBeClearedOnceItHasPassed) {
  const arms::ArmState state = Do(WayTo(kOverABin));
  EXPECT_EQ(state.ending, Ending::kFault);
  ASSERT_TRUE(state.fault);
  EXPECT_EQ(state.fault->error, GetParam().error);
  EXPECT_THAT(state.fault->advice, HasSubstr(GetParam().advice));

  Wait(1.5);
  arm().Recover();
  ASSERT_EQ(Finish().fault, std::nullopt);
  EXPECT_EQ(Do(WayTo(kOverABin)).ending, Ending::kArrived);
}

INSTANTIATE_TEST_SUITE_P(
    Injected, FrankaFault,
    ::testing::Values(InjectedFault{"reflex@0.3", "reflex", "cartesian_reflex"},
                      InjectedFault{"late_packets@0.3+0.025", "late_packets", "real-time kernel"},
                      InjectedFault{"user_stop@0.3+1", "user_stop", "release it"},
                      InjectedFault{"brakes_closed@0.3+1", "brakes_closed", "unlock the joints"},
                      InjectedFault{"link_lost@0.3+1", "link_lost", "cable"}),
    [](const auto& info) { return std::string(info.param.error); });

using FrankaDriverOnAnEmulator = DrivenArm;

TEST_F(FrankaDriverOnAnEmulator, NamesTheLibraryThatAnotherProtocolNeeds) {
  Connect("franka", {{"arms.arm1.inject", "[wrong_version]"}});
  if (IsSkipped()) return;
  const arms::Fault fault = Finish().fault.value();
  EXPECT_EQ(fault.error, "wrong_version");
  EXPECT_THAT(fault.advice, HasSubstr("protocol 6, which needs libfranka 0.10"));
}

TEST_F(FrankaDriverOnAnEmulator, RidesOutAFewLatePackets) {
  Connect("franka", {{"arms.arm1.inject", "[late_packets@0.15+0.015, late_packets@0.5+0.015]"}});
  if (IsSkipped()) return;
  const arms::ArmState state = Do(WayTo(kOverABin));
  EXPECT_EQ(state.ending, Ending::kArrived);
  EXPECT_NEAR(state.success_rate, 0.85, 1e-9);
}

TEST_F(FrankaDriverOnAnEmulator, ClearsOnlyAsManyReflexesUnaskedAsItIsAllowed) {
  Connect("franka", {{"arms.arm1.inject", "[reflex@0.2, reflex@2.2]"},
                     {"arms.arm1.automatic_recoveries", "1"}});
  if (IsSkipped()) return;
  const arms::ArmState state = Do(WayTo(kOverABin));
  EXPECT_EQ(state.fault, std::nullopt);
  EXPECT_EQ(state.recovered_from.value().error, "reflex");
  Wait(2 - ToSeconds(driven_->world().time()));
  EXPECT_EQ(Do(WayTo(kOverABin)).fault.value().error, "reflex");
}

}  // namespace
}  // namespace tandem::testing
