#include <numbers>

#include "tests/sim/factory_world.h"

namespace tandem::testing {
namespace {

using Eigen::Vector3d;

class Hand : public FactoryWorld {
 protected:
  Hand() : FactoryWorld({{"arms.arm1.tool", "hand"}, {"arms.arm1.places", "[]"}}) {}

  // With the fingertips 3 mm over the table.
  void Straddle(double across) {
    Start(planner_.Approach(q(), p_WS_, {}, {.heading = arms::Heading{across}}),
          arms::Until::kContact);
    Settle();
    Lift(0.003);
  }
  void Lift(double height) {
    Start(planner_.Lift(q(), height));
    Settle();
  }
  void Grip() {
    arm_.Grip();
    Settle();
  }

  const Vector3d p_WS_{0.4, 0.1, 0};
};

TEST_F(Hand, FeelsTheTableWithItsFingertipsAndDoesNotHitIt) {
  Start(planner_.Approach(q(), p_WS_, {}, {.below = 0.015}), arms::Until::kContact);
  Settle();
  EXPECT_EQ(arm_.state().ending, arms::Ending::kContact);
  EXPECT_NEAR(X_WT().translation().z(), 0, arm_.kinematics().tool().compliance);
  EXPECT_EQ(referee_.score().collisions, 0);
}

TEST_F(Hand, KeepsHoldOfEveryShapeWhileTheArmSwingsAndDropsItOnRelease) {
  for (const vision::Shape& shape : vision::BuiltInShapes()) {
    SCOPED_TRACE(shape.name);
    const int id = world_.AddPiece(PieceAt(p_WS_, shape.name.c_str()));
    const sim::Piece& piece = world_.pieces().at(id);
    Straddle(shape.name == "triangle" ? 0 : std::numbers::pi / 2);
    Grip();
    ASSERT_EQ(arm_.held_piece(), id);
    const Vector3d p_TP = X_WT().inverse() * piece.p_WP();

    Start(MotionTo({1.1, -0.2, 0.15}));
    Settle();
    EXPECT_TRUE(arm_.state().holding);
    // It is set down 3 mm below the fingertips, so it may not slip by as much.
    EXPECT_LT((X_WT().inverse() * piece.p_WP() - p_TP).norm(), 0.001);

    arm_.Release();
    Settle();
    EXPECT_FALSE(arm_.state().holding);
    EXPECT_LT(piece.p_WP().z(), 0.03);
    world_.RemovePiece(id);
  }
  EXPECT_EQ(referee_.score().limit_violations, 0);
}

TEST_F(Hand, CentresAPieceAndStopsAtItsWidth) {
  const sim::Piece& piece =
      world_.pieces().at(world_.AddPiece(PieceAt(p_WS_ + Vector3d(0.01, 0, 0))));
  Straddle(0);
  Grip();
  EXPECT_TRUE(arm_.state().holding);
  EXPECT_NEAR(piece.p_WP().x(), p_WS_.x(), 0.0005);
  EXPECT_NEAR(arm_.finger_width().value(), 0.05 / std::numbers::sqrt2 - 0.001, 0.001);
}

TEST_F(Hand, LetsAPieceSlipThatIsTooHeavyForFriction) {
  sim::PieceDescription heavy = PieceAt(p_WS_);
  heavy.density = 300'000;  // 11 kg, against friction of about 50 N.
  const int id = world_.AddPiece(heavy);
  Straddle(0);
  Grip();
  ASSERT_TRUE(arm_.state().holding);
  Lift(0.1);
  EXPECT_FALSE(arm_.state().holding);
  EXPECT_LT(world_.pieces().at(id).p_WP().z(), 0.02);
}

TEST_F(Hand, ClosesOnNothingAndHoldsNothing) {
  Grip();
  EXPECT_FALSE(arm_.state().holding);
  EXPECT_EQ(arm_.finger_width(), 0);
}

TEST_F(Hand, MovesToAWidthAtTheSpeedAskedForUnlessSomethingIsInTheWay) {
  arm_.hand()->MoveTo(0.06, 0.02);
  Settle();
  EXPECT_EQ(arm_.finger_width(), 0.06);
  EXPECT_NEAR(ToSeconds(world_.time()), 1, 0.01);

  world_.AddPiece(PieceAt(p_WS_));
  Straddle(0);
  arm_.hand()->MoveTo(0.01, 0.1);
  Settle();
  EXPECT_GT(arm_.finger_width(), 0.03);
  EXPECT_FALSE(arm_.state().holding);
}

class BareFlange : public FactoryWorld {
 protected:
  BareFlange() : FactoryWorld({{"arms.arm1.tool", "none"}, {"arms.arm1.places", "[]"}}) {}
};

TEST_F(BareFlange, MovesButHoldsNothing) {
  Start(MotionTo({0.4, 0.1, 0.1}));
  arm_.Grip();
  Settle();
  EXPECT_LT((X_WT().translation() - Vector3d(0.4, 0.1, 0.1)).norm(), 0.0001);
  EXPECT_FALSE(arm_.state().holding);
  EXPECT_EQ(arm_.hand(), nullptr);
}

}  // namespace
}  // namespace tandem::testing
