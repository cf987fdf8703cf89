// Detection and clearance on frames that have been through a flawed lens, JPEG and correction.

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"
#include "vision/clearance.h"
#include "vision/contour_detector.h"
#include "vision/lens.h"

namespace tandem::vision {
namespace {

constexpr Flaws kWebcam{.distortion = {-0.15}, .noise = 3, .has_depth = false};
constexpr Flaws kDepthSensor{.distortion = {-0.15}, .noise = 3, .depth_holes = 0.03};

class FlawedCamera {
 public:
  explicit FlawedCamera(const Flaws& flaws)
      : degrade_(OverheadCamera(), flaws), rectify_({OverheadCamera(), flaws.distortion}) {}

  [[nodiscard]] Frame See(const Scene& scene) {
    return rectify_(ThroughJpeg(degrade_(Render(scene), ++seed_)));
  }

 private:
  Degrader degrade_;
  Rectifier rectify_;
  std::uint64_t seed_ = 0;
};

Prism RandomPiece(const Polygon& outline, const Eigen::Vector2d& centre, cv::RNG& random) {
  Prism piece{Placed(outline, centre, random.uniform(0.023, 0.028), random.uniform(0.0, 2 * CV_PI)),
              random.uniform(0.02, 0.04)};
  const double hue = random.uniform(0.0, 2 * CV_PI);
  for (int i = 0; i < 3; ++i) {
    piece.colour[i] = cv::saturate_cast<uchar>(128 + 107 * std::cos(hue + i * 2 * CV_PI / 3));
  }
  return piece;
}

struct Score {
  int right = 0;
  double mean_error = 0;
};

/// Over 300 pieces, one at a time, of the built-in shapes and a kite.
Score ScoreWith(const Flaws& flaws) {
  std::vector<Shape> shapes = BuiltInShapes();
  shapes.push_back({"unknown", {{1, 0}, {-0.25, 0.7}, {-0.75, 0}, {-0.25, -0.7}}});
  FlawedCamera camera(flaws);
  cv::RNG random(1);
  Score score;
  for (int i = 0; i < 300; ++i) {
    const Shape& shape = shapes[i % shapes.size()];
    const Eigen::Vector2d centre =
        Eigen::Rotation2Dd(i) * Eigen::Vector2d(random.uniform(0.0, 0.45), 0);
    const Eigen::AlignedBox2d region(centre.array() - 0.08, centre.array() + 0.08);
    const Frame frame = camera.See({{RandomPiece(shape.outline, centre, random)}});
    const std::vector<Detection> found = ContourDetector().Detect(frame, {region}).pieces;
    if (found.size() != 1 || found[0].shape != shape.name) continue;
    const double error = (found[0].p_WP.head<2>() - centre).norm();
    score.mean_error += (error - score.mean_error) / ++score.right;
  }
  return score;
}

TEST(FlawedCamera, NamesPiecesByColourAlone) {
  const Score score = ScoreWith(kWebcam);
  EXPECT_GE(score.right, 291);
  EXPECT_LT(score.mean_error, 0.0025);
}

TEST(FlawedCamera, NamesPiecesAmongHolesInTheDepth) {
  const Score score = ScoreWith(kDepthSensor);
  EXPECT_GE(score.right, 291);
  EXPECT_LT(score.mean_error, 0.001);
}

/// Fills some of the nine spots of a bin, and returns how many of the rest are not seen as free.
int FreeSpotsMissed(FlawedCamera& camera, const Eigen::Vector2d& centre, bool painted,
                    cv::RNG& random) {
  constexpr double kSide = 0.2;
  Scene scene;
  scene.AddBin(centre, kSide);
  if (painted) {
    scene.prisms.push_back(
        {Placed(OutlineOf("square"), centre, kSide / std::sqrt(2)), 0.001, 0, {150, 140, 130}});
  }
  std::vector<std::pair<Eigen::Vector3d, bool>> spots;
  for (const double x : {-kSide / 3, 0.0, kSide / 3}) {
    for (const double y : {-kSide / 3, 0.0, kSide / 3}) {
      const auto& [p_WS, taken] = spots.emplace_back(
          Eigen::Vector3d(centre.x() + x, centre.y() + y, 0), random.uniform(0, 2) == 0);
      const Polygon& outline = BuiltInShapes()[random.uniform(0, 5)].outline;
      if (taken) scene.prisms.push_back(RandomPiece(outline, p_WS.head<2>(), random));
    }
  }
  const Frame frame = camera.See(scene);
  int missed = 0;
  for (const auto& [p_WS, taken] : spots) {
    const bool clear = IsClear(frame, p_WS, 0.03);
    EXPECT_FALSE(taken && clear);
    missed += !taken && !clear;
  }
  return missed;
}

TEST(FlawedCamera, FindsTheFreeSpotsOfABinAndNeverATakenOne) {
  for (const Flaws& flaws : {kWebcam, kDepthSensor}) {
    FlawedCamera camera(flaws);
    cv::RNG random(2);
    int missed = 0;
    for (int i = 0; i < 60; ++i) {
      missed += FreeSpotsMissed(camera, {-0.44 + i * 0.015, 0.22}, i % 2 == 0, random);
    }
    EXPECT_LE(missed, 27);  // A tenth of those that are free.
  }
}

TEST(FlawedCamera, TakesNoEvenCoverForTheFloor) {
  FlawedCamera camera(kWebcam);
  const Polygon arm = {{-0.1, -0.06}, {0.6, -0.06}, {0.6, 0.06}, {-0.1, 0.06}};
  EXPECT_TRUE(IsClear(camera.See({}), {0, 0, 0}, 0.03));
  EXPECT_FALSE(IsClear(camera.See({}), {0.71, 0, 0}, 0.03));
  EXPECT_FALSE(IsClear(camera.See({{{arm, 0.2, 0.1}}}), {0, 0, 0}, 0.03));
  EXPECT_FALSE(
      IsClear(camera.See({{{Placed(OutlineOf("circle"), {0, 0}, 0.04)}}}), {0, 0, 0}, 0.03));
}

}  // namespace
}  // namespace tandem::vision
