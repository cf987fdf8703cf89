#include "vision/lens.h"

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"
#include "vision/contour_detector.h"

namespace tandem::vision {
namespace {

constexpr Distortion kBarrel = {-0.15, 0.02, 0.001, -0.002, 0};

TEST(Rectifier, PutsAPieceBackWhereTheLensMovedItFrom) {
  const Eigen::Vector3d p_WP(0.55, 0.4, 0.03);
  Frame ideal = Render({{{Placed(OutlineOf("circle"), p_WP.head<2>(), 0.028)}}});
  ideal.labels = cv::Mat1w(ideal.depth < 1.29);
  const auto miss = [&](const Frame& frame) {
    return (ContourDetector().Detect(frame, {}).pieces.at(0).p_WP - p_WP).norm();
  };
  const Frame raw = Degrader(ideal.camera, {kBarrel})(ideal, 0);
  const Frame corrected = Rectifier({ideal.camera, kBarrel})(raw);
  EXPECT_GT(miss(raw), 0.02);
  EXPECT_LT(miss(corrected), 0.001);
  EXPECT_EQ(cv::norm(corrected.labels, cv::Mat1w(corrected.depth < 1.29)), 0);
}

TEST(Rectifier, CopiesNothingWithoutDistortion) {
  const Frame raw{.colour = cv::Mat3b(480, 640)};
  const Frame frame = Rectifier({OverheadCamera()})(raw);
  EXPECT_EQ(frame.colour.data, raw.colour.data);
  EXPECT_EQ(frame.camera.fx, OverheadCamera().fx);
}

TEST(Rectifier, RefusesAnImageOfAnotherSize) {
  EXPECT_THAT([] { return Rectifier({OverheadCamera()})({.colour = cv::Mat3b(240, 320)}); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::HasSubstr("320x240, but the camera was calibrated at 640x480")));
}

TEST(Degrader, AddsTheFlawsAskedForAndRepeatsThemForASeed) {
  const Frame ideal = Render({});
  const Degrader degrade(ideal.camera, {.noise = 4, .depth_holes = 0.05});
  const Frame frame = degrade(ideal, 1);
  EXPECT_NEAR(cv::norm(frame.colour, ideal.colour) / std::sqrt(3 * 640 * 480), 4, 0.1);
  EXPECT_NEAR(cv::countNonZero(frame.depth), 0.95 * 640 * 480, 10);
  EXPECT_EQ(cv::norm(frame.colour, degrade(ideal, 1).colour), 0);
  EXPECT_EQ(cv::norm(frame.depth, degrade(ideal, 1).depth), 0);
  EXPECT_GT(cv::norm(frame.depth, degrade(ideal, 2).depth), 0);
}

TEST(Degrader, LeavesAloneWhatHasNoFlaw) {
  const Frame ideal = Render({});
  const Frame frame = Degrader(ideal.camera, {})(ideal, 1);
  EXPECT_EQ(frame.colour.data, ideal.colour.data);
  EXPECT_EQ(frame.depth.data, ideal.depth.data);
  EXPECT_TRUE(Degrader(ideal.camera, {.has_depth = false})(ideal, 1).depth.empty());
}

}  // namespace
}  // namespace tandem::vision
