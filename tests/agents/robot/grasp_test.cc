#include "agents/robot/behaviours/grasp.h"

#include <numbers>

#include <gmock/gmock.h>

namespace tandem::robot {
namespace {

using std::numbers::pi;

vision::Detection SquareAt(double x, double y, double yaw = 0, double radius = 0.028) {
  return {.shape = "square", .p_WP = {x, y, 0.03}, .yaw = yaw, .radius = radius};
}

TEST(Grasp, ClosesSquareOnToAnEdge) {
  const std::vector<Grasp> grasps = FindGrasps(SquareAt(0, 0, 0.3), {}, {});
  ASSERT_FALSE(grasps.empty());
  for (const Grasp& grasp : grasps)
    EXPECT_NEAR(std::remainder(grasp.across - 0.3, pi / 2), 0, 1e-9);
}

TEST(Grasp, TurnsAwayFromANeighbourAndFromAWall) {
  const std::array neighbour = {SquareAt(0.06, 0)};
  const std::array wall = {arms::Obstacle{
      "a wall", {Eigen::Vector3d(-0.1, 0.045, 0), Eigen::Vector3d(0.1, 0.053, 0.04)}}};
  EXPECT_NEAR(std::cos(FindGrasps(SquareAt(0, 0), neighbour, {}).at(0).across), 0, 1e-9);
  EXPECT_NEAR(std::sin(FindGrasps(SquareAt(0, 0), {}, wall).at(0).across), 0, 1e-9);
  EXPECT_TRUE(FindGrasps(SquareAt(0, 0), neighbour, wall).empty());
}

TEST(Grasp, ThereIsNoneOfAPieceWiderThanTheHand) {
  EXPECT_TRUE(FindGrasps(SquareAt(0, 0, 0, 0.06), {}, {}).empty());
}

}  // namespace
}  // namespace tandem::robot
