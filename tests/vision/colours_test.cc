#include "vision/colours.h"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"

namespace tandem::vision {
namespace {

TEST(FindHands, PutsNoPartOfAHandUnderTheCameraForAHoleInItsDepth) {
  const Prism hand{Placed(OutlineOf("square"), {0.3, 0}, 0.08), 0.15, 0.12, {110, 140, 210}};
  Frame frame = Render({{hand}});
  const Eigen::Vector2d middle = frame.camera.Project({0.3, 0, hand.top});
  frame.depth(cv::Rect(cvRound(middle.x()), cvRound(middle.y()), 12, 12)) = 0;

  const std::vector<Eigen::Vector2d> points = FindHands(frame, 0, /*least_area=*/0.003);
  ASSERT_FALSE(points.empty());
  for (const Eigen::Vector2d& p_WQ : points) EXPECT_NEAR(p_WQ.x(), 0.3, 0.06);  // Half its side.
}

}  // namespace
}  // namespace tandem::vision
