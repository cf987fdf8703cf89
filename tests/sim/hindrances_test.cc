#include "sim/hindrances.h"

#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "tests/support/cells.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

// What is said of a piece that has lain on the feeder for seconds, with every arm at rest.
std::string HindranceIn(const robot::Cell& cell) {
  sim::World world(cell, 0, 1);
  sim::Referee referee(world, [](std::size_t, const std::string&) { return true; });
  const Eigen::Vector3d p_WS = FindNamed(cell.places, "feeder")->p_WP;
  const int id = world.AddPiece({.shape = vision::BuiltInShapes()[0], .p_WS = p_WS});
  while (world.time() < 5s) {
    world.Step();
    referee.Observe();
  }
  return sim::FindHindrances(world, referee, 1s).at(std::to_string(id)).text();
}

TEST(Hindrance, AtAPlaceWithNoCameraIsOnlyNeglect) {
  robot::Cell cell = Factory().world.cell;
  for (robot::Place& place : cell.places) place.camera.clear();
  EXPECT_THAT(HindranceIn(cell), HasSubstr("has lain at feeder"));
}

TEST(Hindrance, AnArmHidesAPieceOnlyFromACameraThatIsFixed) {
  robot::Cell cell = Factory().world.cell;
  const robot::Arm& arm = cell.arms[0];
  // Inside the arm's first link.
  for (robot::Camera& camera : cell.cameras) {
    camera.model.X_WC = arm.X_WB * Eigen::Translation3d(0, 0, 0.25);
  }
  EXPECT_THAT(HindranceIn(cell), HasSubstr("arm hides"));

  for (robot::Camera& camera : cell.cameras) camera.mount = robot::Mount{arm.name};
  EXPECT_THAT(HindranceIn(cell), HasSubstr("has lain at feeder"));
}

}  // namespace
}  // namespace tandem::testing
