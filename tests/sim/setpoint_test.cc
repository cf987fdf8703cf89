#include "sim/emulator/setpoint.h"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "tests/support/cells.h"

namespace tandem::emulator {
namespace {

// Motions of the end effector, which Tandem's driver never asks for but other clients do.
class CartesianSetpoint : public ::testing::Test {
 protected:
  // Follows a smooth rise, or its first `cycles`, and gives the errors that ended it.
  Errors Rise(double height, double seconds, int cycles,
              std::optional<Eigen::Vector2d> elbow = {}) {
    for (int i = 1; i <= cycles; ++i) {
      const double turn = 2 * std::numbers::pi * std::min(1.0, i * kCycleSeconds / seconds);
      const double z = height * (turn - std::sin(turn)) / (2 * std::numbers::pi);
      const Errors errors =
          setpoint_.Follow(Generator::kCartesianPose, {.X_OE = Raised(z), .elbow = elbow});
      if (errors.any()) return errors;
    }
    return {};
  }
  [[nodiscard]] Eigen::Isometry3d Raised(double z) const {
    return Eigen::Translation3d(0, 0, z) * X_OE_start_;
  }
  [[nodiscard]] Eigen::Isometry3d Reached() const { return setpoint_.X_OE(setpoint_.target().q); }

  robot::Arm arm_ = testing::Factory().world.cell.arms[0];
  arms::Kinematics kinematics_{arm_.model, Eigen::Isometry3d::Identity(), arm_.tool};
  Setpoint setpoint_{kinematics_, Eigen::Isometry3d(Eigen::Translation3d(0.02, 0, 0.05)),
                     arm_.q_park};
  Eigen::Isometry3d X_OE_start_ = setpoint_.target().X_OE;
};

TEST_F(CartesianSetpoint, TheJointsFollowASmoothPoseToItsEnd) {
  EXPECT_EQ(Rise(0.1, 1, 1005), Errors());
  EXPECT_EQ(setpoint_.Finish(Generator::kCartesianPose), Errors());
  EXPECT_TRUE(Reached().isApprox(Raised(0.1), 1e-9));
}

TEST_F(CartesianSetpoint, ACommandedElbowIsHeldAndMustBendThePandasWay) {
  const double angle = arm_.q_park[kElbowJoint];
  EXPECT_EQ(Rise(0.1, 1, 1, Eigen::Vector2d(angle, 1)), Errors().set(kElbowSign));
  EXPECT_EQ(Rise(0.1, 1, 1005, Eigen::Vector2d(angle, -1)), Errors());
  EXPECT_EQ(setpoint_.target().q[kElbowJoint], angle);
  EXPECT_TRUE(Reached().isApprox(Raised(0.1), 1e-9));
}

TEST_F(CartesianSetpoint, VelocitiesAddUpToADisplacement) {
  constexpr double kPeak = 0.1;  // Over a second of a raised cosine, it goes half as many metres.
  for (int i = 1; i <= 1000; ++i) {
    ArmCommand command;
    command.V_OE.z() = kPeak * (1 - std::cos(2 * std::numbers::pi * i * kCycleSeconds)) / 2;
    ASSERT_EQ(setpoint_.Follow(Generator::kCartesianVelocity, command), Errors());
  }
  EXPECT_TRUE(Reached().isApprox(Raised(kPeak / 2), 1e-9));
}

TEST_F(CartesianSetpoint, AStepOfTenMicronsIsTooMuchJerkAndIsNotTaken) {
  const Errors errors = setpoint_.Follow(Generator::kCartesianPose, {.X_OE = Raised(1e-5)});
  EXPECT_TRUE(errors[kCartesianJerk]);
  EXPECT_FALSE(errors[kCartesianAcceleration]);
  EXPECT_EQ(setpoint_.target().q, arm_.q_park);
}

TEST_F(CartesianSetpoint, APoseWithinItsOwnLimitsMayBeTooMuchForTheJoints) {
  EXPECT_EQ(Rise(0.1, 0.25, 250), Errors().set(kSolvedJointAcceleration));  // At most 10 m/s^2.
}

TEST_F(CartesianSetpoint, AMotionStartsWhereTheArmIsWithARigidPose) {
  constexpr Generator kPose = Generator::kCartesianPose;
  EXPECT_EQ(setpoint_.CheckStart(kPose, {.X_OE = X_OE_start_}), Errors());
  EXPECT_EQ(setpoint_.CheckStart(kPose, {.X_OE = Raised(0.01)}), Errors().set(kCartesianStartPose));
  const Eigen::Vector2d elbow(arm_.q_park[kElbowJoint] + 0.1, -1);
  EXPECT_EQ(setpoint_.CheckStart(kPose, {.X_OE = X_OE_start_, .elbow = elbow}),
            Errors().set(kStartElbow));

  Eigen::Isometry3d stretched = X_OE_start_;
  stretched.linear() *= 1.1;
  EXPECT_EQ(setpoint_.Follow(kPose, {.X_OE = stretched}), Errors().set(kInvalidFrame));
}

TEST_F(CartesianSetpoint, CoastsAtConstantAccelerationAndMayNotFinishMeanwhile) {
  ASSERT_EQ(Rise(0.1, 1, 250), Errors());
  const Vector6d A_OE = setpoint_.target().A_OE;
  for (int lost = 0; lost < 10; ++lost)
    EXPECT_EQ(setpoint_.Coast(Generator::kCartesianPose), Errors());
  EXPECT_TRUE(setpoint_.target().A_OE.isApprox(A_OE, 1e-6));
  EXPECT_TRUE(setpoint_.Finish(Generator::kCartesianPose)[kCartesianAcceleration]);
}

}  // namespace
}  // namespace tandem::emulator
