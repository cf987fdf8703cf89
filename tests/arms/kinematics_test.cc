#include "arms/kinematics.h"

#include <algorithm>
#include <limits>

#include <gtest/gtest.h>

#include "arms/inverse_kinematics.h"
#include "tests/arms/examples.h"

namespace tandem::arms {
namespace {

using Eigen::Isometry3d;
using Eigen::Vector3d;
using Eigen::VectorXd;

Kinematics Mounted(const ArmModel& model) {
  return {model, Eigen::Translation3d(0.3, -0.2, 0.1) * Eigen::AngleAxisd(1, Vector3d::UnitZ()),
          Tool{}};
}

Eigen::AngleAxisd TurnBetween(const Isometry3d& from, const Isometry3d& to) {
  return Eigen::AngleAxisd(to.linear() * from.linear().transpose());
}

TEST(Geometry, DistancesAgreeWithASearchAlongTheAxis) {
  constexpr int kSteps = 500;
  std::mt19937 random(1);
  const auto point = [&] {
    Vector3d p;
    for (double& value : p) value = Uniform(-1, 1, random);
    return p;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Capsule one{point(), point(), 0.1};
    Capsule other{point(), point(), 0.2};
    if (trial % 4 == 0) other.b = other.a + Uniform(-1, 1, random) * (one.b - one.a);
    const Eigen::AlignedBox3d box = Eigen::AlignedBox3d(point()).extend(point());

    double to_capsule = std::numeric_limits<double>::infinity();
    double to_box = to_capsule;
    for (int i = 0; i <= kSteps; ++i) {
      const Vector3d p = one.a + (one.b - one.a) * i / kSteps;
      to_capsule = std::min(to_capsule, Distance(Capsule{p, p, one.radius}, other));
      to_box = std::min(to_box, box.exteriorDistance(p) - one.radius);
    }
    const double step = (one.b - one.a).norm() / kSteps;
    EXPECT_NEAR(Distance(one, other), to_capsule, step);
    EXPECT_NEAR(Distance(one, box), to_box, step);
  }
}

TEST(Geometry, CrossedCapsulesOverlapByWhatTheirAxesLack) {
  EXPECT_DOUBLE_EQ(
      Distance(Capsule{{-1, 0, 0}, {1, 0, 0}, 0.5}, Capsule{{0, -1, 0.5}, {0, 1, 0.5}, 0.25}),
      -0.25);
}

TEST(Kinematics, PutsThePandasFlangeWhereTheReferenceDoes) {
  const Kinematics arm(Panda(), Isometry3d::Identity(), Tool{.length = 0});
  std::string table = ReadSourceFile("tests/arms/data/panda_fk.csv");
  std::ranges::replace(table, ',', ' ');
  std::istringstream numbers(table.substr(table.find('\n')));
  for (int i = 0; i < 200; ++i) {
    Eigen::Matrix<double, 14, 1> row;  // Seven angles, a position and a quaternion.
    for (double& value : row) ASSERT_TRUE(numbers >> value);
    const Isometry3d X_BF = arm.X_WT(row.head<7>());
    Eigen::Vector4d xyzw = Eigen::Quaterniond(X_BF.linear()).coeffs();
    if (xyzw.w() < 0) xyzw = -xyzw;

    // The file has ten decimals.
    EXPECT_LT((X_BF.translation() - row.segment<3>(7)).cwiseAbs().maxCoeff(), 1e-10);
    EXPECT_LT((xyzw - row.tail<4>()).cwiseAbs().maxCoeff(), 1e-10);
  }
}

TEST(Kinematics, TheJacobianPredictsSmallMoves) {
  constexpr double kNudge = 1e-7;
  std::mt19937 random(2);
  for (const Kinematics& arm : {Mounted(Panda()), Mounted(Stacker())}) {
    for (int trial = 0; trial < 100; ++trial) {
      const VectorXd q = RandomPosture(arm.model(), random);
      const int joint = trial % arm.dof();
      Jacobian jacobian;
      const Isometry3d before = arm.X_WT(q, jacobian);
      const Isometry3d after = arm.X_WT(q + kNudge * VectorXd::Unit(arm.dof(), joint));
      const Vector3d velocity = (after.translation() - before.translation()) / kNudge;
      EXPECT_LT((jacobian.col(joint).head<3>() - velocity).norm(), 1e-6);
      EXPECT_LT((jacobian.col(joint).tail<3>() - TurnBetween(before, after).axis()).norm(), 1e-6);
    }
  }
}

TEST(Kinematics, CapsulesRideOnTheirLinksAndLeaveTheLipFree) {
  const Kinematics arm = Mounted(Panda());
  const VectorXd q = arm.model().q_middle();
  const std::vector<LinkCapsule> capsules = arm.Capsules(q);
  const auto elbow = std::ranges::find(capsules, 4, &LinkCapsule::link);
  EXPECT_TRUE(elbow->a.isApprox(arm.LinkPoses(q)[4] * arm.model().links[4].capsules[0].a));

  const Vector3d p_WT = arm.X_WT(q).translation();
  EXPECT_EQ(capsules.back().link, arm.tool_link());
  EXPECT_NEAR(Distance(capsules.back(), Capsule{p_WT, p_WT}), arm.tool().compliance, 1e-12);
}

TEST(Kinematics, RejectsAPostureOfAnotherArm) {
  EXPECT_THROW((void)Mounted(Panda()).X_WT(Stacker().q_middle()), std::invalid_argument);
}

TEST(InverseKinematics, SolvesNearlyEveryReachablePoseWithinTheLimits) {
  std::mt19937 random(3);
  for (const Kinematics& arm : {Mounted(Panda()), Mounted(Stacker())}) {
    int solved = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      const Isometry3d X_WT = arm.X_WT(RandomPosture(arm.model(), random));
      const auto q = SolveIk(arm, {X_WT}, RandomPosture(arm.model(), random));
      if (!q) continue;
      ++solved;
      EXPECT_LT((arm.X_WT(*q).translation() - X_WT.translation()).norm(), 1e-6);
      EXPECT_LT(TurnBetween(arm.X_WT(*q), X_WT).angle(), 1e-6);
      for (int i = 0; i < arm.dof(); ++i) {
        const JointLimits& limits = arm.model().joints[i].limits;
        EXPECT_TRUE(limits.min <= (*q)[i] && (*q)[i] <= limits.max);
      }
    }
    EXPECT_GE(solved, 990) << arm.model().name;
  }
}

TEST(InverseKinematics, StaysNearThePresentPosture) {
  const Kinematics arm = Mounted(Panda());
  std::mt19937 random(4);
  for (int trial = 0; trial < 200; ++trial) {
    const VectorXd q_now = RandomPosture(arm.model(), random);
    const VectorXd q_near = q_now + 0.02 * (RandomPosture(arm.model(), random) - q_now);
    const auto q = SolveIk(arm, {arm.X_WT(q_near)}, q_now);
    ASSERT_TRUE(q);
    EXPECT_LT((*q - q_now).norm(), 1.5 * (q_near - q_now).norm());
  }
}

TEST(InverseKinematics, LeavesAFreeTurnAlone) {
  const Kinematics arm = Mounted(Panda());
  const VectorXd q_now{{0, 0, 0, -1.5, 0, 1.5, 0.7}};
  const auto q = SolveIk(arm, PointingDownAt({0.4, 0.3, 0.2}), q_now);
  ASSERT_TRUE(q);
  EXPECT_NEAR(arm.X_WT(*q).linear()(2, 2), -1, 1e-9);
  EXPECT_NEAR((*q)[6], q_now[6], 1e-6);
}

TEST(InverseKinematics, SaysWhenThereIsNoAnswer) {
  const Kinematics arm = Mounted(Panda());
  for (const double x : {2.0, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_FALSE(SolveIk(arm, PointingDownAt({x, 0, 0}), arm.model().q_middle()));
  }
}

}  // namespace
}  // namespace tandem::arms
