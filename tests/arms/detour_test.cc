#include <gmock/gmock.h>

#include "arms/planner.h"
#include "arms/plugins/plugins.h"
#include "tests/arms/examples.h"

namespace tandem::arms {
namespace {

using Eigen::Vector3d;

ArmModel Ur5e() { return ReadUrdf(ReadSourceFile("assets/robots/ur5e.urdf")); }

TEST(Ur5e, HasTheKinematicsOfItsDenavitHartenbergTable) {
  constexpr double kRight = std::numbers::pi / 2;
  constexpr std::array kA = {0.0, -0.425, -0.3922, 0.0, 0.0, 0.0};
  constexpr std::array kD = {0.1625, 0.0, 0.0, 0.1333, 0.0997, 0.0996};
  constexpr std::array kAlpha = {kRight, 0.0, 0.0, kRight, -kRight, 0.0};
  const Kinematics arm(Ur5e(), Eigen::Isometry3d::Identity(), Tool{});
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Eigen::VectorXd q = RandomPosture(arm.model(), random);
    Eigen::Isometry3d X_BF(Eigen::AngleAxisd(std::numbers::pi, Vector3d::UnitZ()));
    for (int i = 0; i < 6; ++i) {
      X_BF = X_BF * Eigen::AngleAxisd(q[i], Vector3d::UnitZ()) *
             Eigen::Translation3d(kA[i], 0, kD[i]) *
             Eigen::AngleAxisd(kAlpha[i], Vector3d::UnitX());
    }
    EXPECT_TRUE((arm.LinkPoses(q)[6] * arm.model().X_LF).isApprox(X_BF, 1e-9));
  }
}

TEST(Ur5e, KeepsOneStanceFromNearItsBaseToTheEdgeOfItsReach) {
  const Kinematics arm(Ur5e(), Eigen::Isometry3d::Identity(), Tool{});
  const Eigen::VectorXd q_rest = FindRestPosture(arm, {0.4, 0, 0.25}).value();
  const Planner planner(arm, {}, q_rest);
  for (const double x : {0.3, 0.5, 0.7, 0.82}) {
    EXPECT_NEAR(planner.PostureAt({x, 0.1, 0.03}).value()[4], q_rest[4], 1e-3) << x;
  }
}

// A post that is too tall for any arch stands between the two ends.
class Detour : public ::testing::Test {
 protected:
  [[nodiscard]] Plan Cross(std::optional<std::uint32_t> seed) const {
    Planner planner(arm_, obstacles_, FindRestPosture(arm_, {0.4, 0, 0.3}).value());
    if (seed)
      planner.set_detours({std::bind_front(&FindPathByOmpl, TANDEM_HELPER_DIR), nullptr, *seed});
    return planner.Approach(planner.PostureAt({0.5, -0.35, 0.1}).value(), {0.5, 0.35, 0.04}, load_);
  }

  Kinematics arm_{Panda(), Eigen::Isometry3d::Identity(), Tool{}};
  std::vector<Obstacle> obstacles_ = {
      {"table", {Vector3d(-1, -1, -0.05), Vector3d(1, 1, 0)}},
      {"post", {Vector3d(0.48, -0.03, 0), Vector3d(0.9, 0.03, 1.5)}}};
  Load load_{.radius = 0.03, .height = 0.04};
};

TEST_F(Detour, GoesRoundWithItsLoadWhereNoArchDoes) {
  EXPECT_THAT(std::get<Refusal>(Cross(std::nullopt)).reason, ::testing::HasSubstr("post"));
  for (std::uint32_t seed = 1; seed <= 5; ++seed) {
    const auto way = std::get<Trajectory>(Cross(seed));
    EXPECT_EQ(FindCollision(arm_, way, {obstacles_[1]}, load_), std::nullopt);
    EXPECT_EQ(FindBrokenLimit(way, arm_.model()), std::nullopt);
    EXPECT_LT((arm_.X_WT(way.q_end()).translation() - Vector3d(0.5, 0.35, 0.04)).norm(), 0.004);
  }
}

TEST_F(Detour, IsTheSameForTheSameSeed) {
  const auto midway = [&](std::uint32_t seed) {
    return std::get<Trajectory>(Cross(seed)).PostureAt(0.7);
  };
  const Eigen::VectorXd q = midway(1);
  EXPECT_NE(midway(2), q);
  EXPECT_EQ(midway(1), q);
}

}  // namespace
}  // namespace tandem::arms
