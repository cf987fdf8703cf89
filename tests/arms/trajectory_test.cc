#include "arms/trajectory.h"

#include <cmath>
#include <vector>

#include <gmock/gmock.h>

#include "arms/timing.h"
#include "tests/arms/examples.h"

namespace tandem::arms {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using testing::HasSubstr;
using testing::Optional;

/// The stacker's shoulder goes from rest at 0 to rest at `angle`, in one step of control points.
Trajectory ShoulderStep(double angle, double knot_interval) {
  MatrixXd points = MatrixXd::Zero(4, 6);
  points.row(1).tail(3).setConstant(angle);
  return {knot_interval, points};
}

std::vector<Waypoint> RandomPath(const ArmModel& model, std::mt19937& random) {
  std::vector<Waypoint> path(2 + random() % 4);
  for (Waypoint& waypoint : path) waypoint.q = RandomPosture(model, random);
  return path;
}

TEST(Trajectory, RejectsWhatIsNoSpline) {
  EXPECT_THROW(Trajectory(0, MatrixXd::Zero(4, 6)), std::invalid_argument);
  EXPECT_THROW(Trajectory(NAN, MatrixXd::Zero(4, 6)), std::invalid_argument);
  EXPECT_THROW(Trajectory(0.01, MatrixXd::Zero(4, 3)), std::invalid_argument);
}

TEST(Trajectory, HoldsItsEndsOutsideItsDuration) {
  const Trajectory step = ShoulderStep(0.3, 0.5);
  EXPECT_EQ(step.duration(), 1.5);
  EXPECT_EQ(step.PostureAt(-1)[1], 0);
  EXPECT_DOUBLE_EQ(step.PostureAt(0.5)[1], 0.3 / 6);
  EXPECT_EQ(step.PostureAt(INFINITY)[1], 0.3);
}

TEST(Limits, ARefusalNamesTheJointTheValueAndTheLimit) {
  const ArmModel arm = Stacker();
  EXPECT_EQ(FindBrokenLimit(ShoulderStep(1, 1), arm), std::nullopt);
  EXPECT_EQ(FindBrokenLimit(ShoulderStep(-2.5, 9), arm),
            "shoulder reaches -2.5 rad, beyond its limit of -2 rad");
  EXPECT_EQ(FindBrokenLimit(ShoulderStep(1.6, 1), arm),
            "shoulder reaches a speed of 1.6 rad/s, beyond its limit of 1.5 rad/s");
  EXPECT_THAT(FindBrokenLimit(ShoulderStep(0.1, 0.1), arm),
              Optional(HasSubstr("an acceleration of 10 ")));
  EXPECT_THAT(FindBrokenLimit(ShoulderStep(0.04, 0.1), arm), Optional(HasSubstr("a jerk of 80 ")));
}

TEST(Limits, OfAJointThatSlidesAreInMetres) {
  ArmModel arm = Stacker();
  arm.joints[1].slides = true;
  EXPECT_EQ(FindBrokenLimit(ShoulderStep(-2.5, 9), arm),
            "shoulder reaches -2.5 m, beyond its limit of -2 m");
  EXPECT_EQ(FindBrokenLimit(ShoulderStep(1.6, 1), arm),
            "shoulder reaches a speed of 1.6 m/s, beyond its limit of 1.5 m/s");
}

TEST(Limits, RefuseWhatIsMalformedOrNotAtRest) {
  const ArmModel arm = Stacker();
  const MatrixXd points = ShoulderStep(1, 1).control_points();
  EXPECT_THAT(FindBrokenLimit(ShoulderStep(NAN, 1), arm), Optional(HasSubstr("nan")));
  EXPECT_THAT(FindBrokenLimit({1, points}, Panda()), Optional(HasSubstr("4 joints")));
  EXPECT_THAT(FindBrokenLimit({1, points.rightCols(5)}, arm), Optional(HasSubstr("start at rest")));
  EXPECT_THAT(FindBrokenLimit({1, points.leftCols(5)}, arm), Optional(HasSubstr("end at rest")));
}

TEST(Timing, AControlLoopSeesNoLimitBroken) {
  constexpr double kTick = 0.001;
  std::mt19937 random(1);
  for (const ArmModel& model : {Panda(), Stacker()}) {
    for (int trial = 0; trial < 30; ++trial) {
      const std::vector<Waypoint> path = RandomPath(model, random);
      const Trajectory trajectory = TimePath(path, model);
      ASSERT_EQ(FindBrokenLimit(trajectory, model), std::nullopt);
      EXPECT_EQ(trajectory.q_start(), path.front().q);
      EXPECT_EQ(trajectory.q_end(), path.back().q);

      const int joint = trial % model.dof();
      const JointLimits& limits = model.joints[joint].limits;
      VectorXd q(model.dof());
      VectorXd v(model.dof());
      double last_q = path.front().q[joint];
      double last_v = 0;
      double last_a = 0;
      for (int tick = 0; tick * kTick < trajectory.duration(); ++tick) {
        trajectory.Sample(tick * kTick, q, v);
        const double a = (v[joint] - last_v) / kTick;
        ASSERT_NEAR((q[joint] - last_q) / kTick, (v[joint] + last_v) / 2, 1e-3);
        ASSERT_LE(std::abs(v[joint]), limits.speed);
        ASSERT_LE(std::abs(a), limits.acceleration);
        ASSERT_LE(std::abs(a - last_a) / kTick, limits.jerk);
        last_q = q[joint];
        last_v = v[joint];
        last_a = a;
      }
    }
  }
}

TEST(Timing, TakesLittleLongerThanTheLimitsDemand) {
  const ArmModel panda = Panda();
  std::vector<Waypoint> path;
  for (int i = 0; i <= 20; ++i) path.push_back({panda.q_middle() + 0.1 * i * VectorXd::Unit(7, 0)});
  const double least = 2 / 2.175 + 2.175 / 15;  // A trapezoid of speed over two radians.
  EXPECT_LT(TimePath(path, panda).duration(), 1.08 * least);
  EXPECT_NEAR(TimePath(path, panda, 0.5).duration(), 2 * TimePath(path, panda).duration(), 0.04);
}

TEST(Brake, KeepsThePastAndStopsOnThePathWithinTheLimits) {
  std::mt19937 random(2);
  for (const ArmModel& model : {Panda(), Stacker()}) {
    for (int trial = 0; trial < 50; ++trial) {
      const Trajectory motion = TimePath(RandomPath(model, random), model);
      const double t = Uniform(0, motion.duration(), random);
      const Trajectory stop = Brake(motion, t, model);
      ASSERT_EQ(FindBrokenLimit(stop, model), std::nullopt);
      EXPECT_EQ(stop.PostureAt(t), motion.PostureAt(t));
      EXPECT_EQ(stop.PostureAt(t / 2), motion.PostureAt(t / 2));
      EXPECT_LE(stop.duration(), std::min(t + 1.5, motion.duration()));

      // Each posture of the stop is one that the motion would have passed by then, in order.
      double t_motion = t;
      for (double t_stop = t; t_stop < stop.duration() + 0.02; t_stop += 0.02) {
        const VectorXd q = stop.PostureAt(t_stop);
        while ((motion.PostureAt(t_motion) - q).norm() > 3e-4) {
          t_motion += 5e-5;
          ASSERT_LT(t_motion, t_stop + 0.001) << model.name << ", trial " << trial;
        }
      }
    }
  }
}

TEST(Brake, StopsFromFullSpeedAlmostAsSoonAsPossible) {
  const ArmModel panda = Panda();
  std::vector<Waypoint> path;
  for (int i = 0; i <= 20; ++i) path.push_back({panda.q_middle() + 0.1 * i * VectorXd::Unit(7, 0)});
  EXPECT_LT(Brake(TimePath(path, panda), 0.4, panda).duration() - 0.4, 2.175 / 15 + 0.04);
}

}  // namespace
}  // namespace tandem::arms
