#include "vision/clearance.h"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"

namespace tandem::vision {
namespace {

constexpr double kRadius = 0.03;

TEST(IsClear, MeasuresOnTheFloorPlanAndNotInTheImage) {
  // From the camera, this piece's top seems to reach 12 mm past its foot at x = 0.425.
  const Frame frame = Render({{{Placed(OutlineOf("circle"), {0.4, 0}, 0.025), 0.035}}});
  EXPECT_TRUE(IsClear(frame, {0.457, 0, 0}, kRadius));
  EXPECT_FALSE(IsClear(frame, {0.45, 0, 0}, kRadius));
  EXPECT_FALSE(IsClear(frame, {0.4, 0, 0}, kRadius));
}

TEST(IsClear, FindsRoomBetweenTheWallsOfABin) {
  Scene scene;
  scene.AddBin({0.3, 0.2}, 0.16);
  const Frame frame = Render(scene);
  EXPECT_TRUE(IsClear(frame, {0.255, 0.155, 0}, kRadius));
  EXPECT_FALSE(IsClear(frame, {0.36, 0.2, 0}, kRadius));
}

TEST(IsClear, OverlooksSmallHolesButNotLargeOnes) {
  Frame frame = Render({});
  frame.depth(cv::Rect(318, 238, 5, 5)) = 0;
  EXPECT_TRUE(IsClear(frame, {0, 0, 0}, kRadius));
  frame.depth(cv::Rect(310, 230, 20, 20)) = 0;
  EXPECT_FALSE(IsClear(frame, {0, 0, 0}, kRadius));
}

TEST(IsClear, DoesNotVouchForWhatItCannotSee) {
  Frame frame = Render({.balls = {{{0.2, 0, 0.65}, 0.05}}});
  EXPECT_FALSE(IsClear(frame, {0.4, 0, 0}, kRadius));
  EXPECT_FALSE(IsClear(frame, {3, 0, 0}, kRadius));
  frame.depth.release();
  frame.colour.release();
  EXPECT_FALSE(IsClear(frame, {0, 0, 0}, kRadius));
}

}  // namespace
}  // namespace tandem::vision
