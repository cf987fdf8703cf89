#include "tests/sim/factory_world.h"

namespace tandem::testing {
namespace {

using Eigen::Vector3d;
using ::testing::HasSubstr;
using ::testing::Optional;

const Vector3d kSpot(0.1, 0.1, 0);
const Vector3d kTop(0.1, 0.1, 0.03);
const Vector3d kAboveFarBin(1.1, 0.22, 0.15);

using SimulatedArm = FactoryWorld;
using Cup = FactoryWorld;

TEST_F(SimulatedArm, FollowsATrajectoryToAFractionOfAMillimetre) {
  Start(MotionTo(kAboveFarBin));
  double worst = 0;
  for (; arm_.state().moving; Step()) {
    worst =
        std::max(worst, (X_WT().translation() - arm_.kinematics().X_WT(q()).translation()).norm());
  }
  // A bin leaves 5 mm a side, and the camera may use up 1.5 mm of that.
  EXPECT_LT(worst, 0.0005);
  EXPECT_LT((X_WT().translation() - kAboveFarBin).norm(), 0.0001);
}

TEST_F(SimulatedArm, RefusesATrajectoryThatBreaksAnyLimit) {
  // Joint 1 goes `distance` on a smooth step over `knots` intervals of `interval`.
  const auto follow = [&](double distance, int knots, double interval) {
    Eigen::MatrixXd points = q().replicate(1, knots + 5);
    for (int i = 0; i < points.cols(); ++i) {
      const double u = std::clamp((i - 2.0) / knots, 0.0, 1.0);
      points(0, i) += distance * u * u * (3 - 2 * u);
    }
    return arm_.Follow({interval, points}, arms::Until::kEnd);
  };
  EXPECT_THAT(follow(3.0, 1000, 0.008), Optional(HasSubstr("limit of 2.8973 rad")));
  EXPECT_THAT(follow(2.0, 150, 0.008), Optional(HasSubstr("speed")));
  EXPECT_THAT(follow(0.1, 20, 0.008), Optional(HasSubstr("acceleration")));
  EXPECT_THAT(follow(0.02, 400, 0.00025), Optional(HasSubstr("jerk")));
  EXPECT_EQ(follow(0.1, 100, 0.008), std::nullopt);
}

TEST_F(SimulatedArm, RefusesAMotionThatStartsElsewhereOrComesTooSoon) {
  const arms::Plan plan = MotionTo(kAboveFarBin);
  const auto again = [&] {
    return arm_.Follow(std::get<arms::Trajectory>(plan), arms::Until::kEnd);
  };
  Start(plan);
  EXPECT_THAT(again(), Optional(HasSubstr("still moving")));
  Settle();
  EXPECT_THAT(again(), Optional(HasSubstr("does not start where the arm is")));
}

TEST_F(SimulatedArm, StopsWithinItsLimitsFromAnyPointOfAMotion) {
  for (int steps = 5; steps < 120; steps += 16) {
    Start(MotionTo(X_WT().translation().x() > 0.6 ? kTop : kAboveFarBin));
    for (int i = 0; i < steps; ++i) Step();
    arm_.Stop();
    Settle();
    EXPECT_EQ(arm_.state().ending, arms::Ending::kStopped);
  }
  EXPECT_EQ(referee_.score().limit_violations, 0);
}

TEST_F(SimulatedArm, EndsADescentOnContactWithoutMovingThePiece) {
  const int id = world_.AddPiece(PieceAt(kSpot));
  Touch(kTop);

  EXPECT_EQ(arm_.state().ending, arms::Ending::kContact);
  EXPECT_NEAR(X_WT().translation().z(), kTop.z() - 0.001, 0.001);
  EXPECT_LT((world_.pieces().at(id).p_WP() - (kSpot + kTop) / 2).norm(), 0.0002);
}

TEST_F(SimulatedArm, FaultsWhenSomethingHoldsItBackAndMovesAgainOnlyAfterRecovering) {
  Start(planner_.Lift(q(), -0.3));
  Settle();
  EXPECT_EQ(arm_.state().ending, arms::Ending::kFault);

  const arms::Plan up = planner_.Lift(q(), 0.1);
  EXPECT_THAT(arm_.Follow(std::get<arms::Trajectory>(up), arms::Until::kEnd),
              Optional(HasSubstr("fault")));
  arm_.Recover();
  Start(up);
}

TEST_F(Cup, KeepsHoldOfAPieceWhileTheArmSwingsAndDropsItOnRelease) {
  const sim::Piece& piece = world_.pieces().at(world_.AddPiece(PieceAt(kSpot, "triangle")));
  TouchAndGrip(kTop);
  ASSERT_EQ(arm_.held_piece(), 1);
  const Vector3d p_TP = X_WT().inverse() * piece.p_WP();

  Start(MotionTo(kAboveFarBin));
  Settle();
  EXPECT_LT((X_WT().inverse() * piece.p_WP() - p_TP).norm(), 0.0002);

  arm_.Release();
  Settle();
  EXPECT_FALSE(arm_.state().holding);
  EXPECT_LT(piece.p_WP().z(), 0.03);
}

TEST_F(Cup, HoldsNothingAcrossAGap) {
  world_.AddPiece(PieceAt(kSpot));
  TouchAndGrip(kTop + Vector3d(0, 0, 0.006));
  EXPECT_EQ(arm_.state().ending, arms::Ending::kArrived);
  EXPECT_FALSE(arm_.state().holding);
}

TEST_F(Cup, DoesNotSealOverAnEdgeNorHoldTheTable) {
  world_.AddPiece(PieceAt(kSpot));
  TouchAndGrip(kTop + Vector3d(0.014, 0, 0));
  EXPECT_EQ(arm_.state().ending, arms::Ending::kContact);
  EXPECT_FALSE(arm_.state().holding);

  TouchAndGrip({0.3, 0, 0});
  EXPECT_EQ(arm_.state().ending, arms::Ending::kContact);
  EXPECT_FALSE(arm_.state().holding);
}

TEST_F(Cup, LetsGoUnderOverload) {
  sim::PieceDescription heavy = PieceAt(kSpot);
  heavy.density = 80'000;  // 3 kg, against a grip of 20 N.
  const int id = world_.AddPiece(heavy);
  TouchAndGrip(kTop);
  ASSERT_TRUE(arm_.state().holding);

  Start(planner_.Lift(q(), 0.1));
  Settle();
  EXPECT_FALSE(arm_.state().holding);
  EXPECT_LT(world_.pieces().at(id).p_WP().z(), 0.02);
}

}  // namespace
}  // namespace tandem::testing
