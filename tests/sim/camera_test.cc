#include <opencv2/core.hpp>

#include "sim/render/rasteriser.h"
#include "sim/simulated_camera.h"
#include "tests/sim/factory_world.h"
#include "vision/contour_detector.h"

namespace tandem::testing {
namespace {

using Eigen::Vector3d;

class Camera : public FactoryWorld {
 protected:
  cv::Point PixelOf(const Vector3d& p_WQ) {
    const Eigen::Vector2d pixel = model_.Project(p_WQ);
    return {cvRound(pixel.x()), cvRound(pixel.y())};
  }

  const vision::CameraModel& model_ = world_.cell().cameras[1].model;  // 1.3 m over the origin.
  sim::Scenery scenery_{world_.cell()};
  sim::SimulatedCamera camera_{world_, scenery_, 1};
};

TEST_F(Camera, GivesColourDepthAndLabelsThatAgree) {
  world_.AddPiece(PieceAt({0.1, 0.1, 0}));
  world_.AddPiece(PieceAt({0.2, -0.2, 0}));
  const vision::Frame frame = camera_.Capture();
  const cv::Point piece = PixelOf({0.1, 0.1, 0.03});
  const cv::Point table = PixelOf({0.2, 0, 0});

  EXPECT_EQ(frame.colour.size(), cv::Size(640, 480));
  EXPECT_NEAR(frame.depth(piece), 1.27, 1e-6);
  EXPECT_NEAR(frame.depth(table), 1.30, 1e-6);
  EXPECT_GT(frame.colour(piece)[2], 200);
  EXPECT_EQ(frame.colour(piece)[0], 0);
  EXPECT_NE(frame.labels(piece), frame.labels(table));
  EXPECT_NE(frame.labels(piece), frame.labels(PixelOf({0.2, -0.2, 0.03})));
}

TEST_F(Camera, ShowsTheArmsWhereTheyAre) {
  const cv::Point wrist = PixelOf({0.1, 0.1, 0.4});
  EXPECT_NEAR(camera_.Capture().depth(wrist), 1.3, 1e-6);
  Start(MotionTo({0.1, 0.1, 0.15}));
  Settle();
  EXPECT_LT(camera_.Capture().depth(wrist), 1.0);
}

TEST_F(Camera, LetsTheDetectorFindEveryShapeWithinOneAndAHalfMillimetres) {
  const robot::Place& bin = *FindNamed(world_.cell().places, "a_reject");
  sim::SimulatedCamera over_bin(world_, scenery_, 0);
  Random random(9, "pieces");
  for (int i = 0; i < 50; ++i) {
    const vision::Shape& shape = vision::BuiltInShapes()[i % vision::BuiltInShapes().size()];
    const Vector3d offset{random.Uniform(-0.05, 0.05), random.Uniform(-0.05, 0.05), 0};
    world_.AddPiece(
        {shape, random.Uniform(0.046, 0.056), 0.03, bin.p_WP + offset, random.Uniform(0, 7)});

    const auto found = vision::ContourDetector().Detect(over_bin.Capture(), {}).pieces;
    ASSERT_EQ(found.size(), 1) << "arms and walls are not pieces";
    EXPECT_EQ(found[0].shape, shape.name);
    EXPECT_LT((found[0].p_WP - bin.p_WP - offset - Vector3d(0, 0, 0.03)).norm(), 0.0015);
    Settle();
    world_.Empty(bin);
  }
}

TEST(Rasteriser, DrawsAFloorThatRunsBehindTheCameraWithoutHoles) {
  vision::CameraModel level{64, 48, 50, 50, 31.5, 23.5};
  level.X_WC = Eigen::Translation3d(0, 0, 1) * Eigen::AngleAxisd(-EIGEN_PI / 2, Vector3d::UnitX());
  vision::Frame frame = sim::BlankFrame(level);
  const Eigen::AlignedBox3d floor(Vector3d(-500, -500, -1), Vector3d(500, 500, 0));

  Draw(sim::MeshOf(floor, Vector3d::Ones()), Eigen::Isometry3d::Identity(), 7, frame);

  EXPECT_EQ(cv::countNonZero(frame.labels.rowRange(0, 24)), 0);
  EXPECT_EQ(cv::countNonZero(frame.labels.rowRange(24, 48)), 24 * 64);
  EXPECT_NEAR(frame.depth(47, 0), 50 / 23.5, 1e-5);
}

}  // namespace
}  // namespace tandem::testing
