#include "vision/contour_detector.h"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"

namespace tandem::vision {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr double kPi = std::numbers::pi;
constexpr int kTrials = 500;

auto IsA(const std::string& shape) { return Field(&Detection::shape, shape); }
auto HasReason(const std::string& reason) { return Contains(Field(&Rejection::reason, reason)); }

Findings Detect(const Frame& frame, const Search& search = {}) {
  return ContourDetector().Detect(frame, search);
}

Frame WithoutDepth(Frame frame) {
  frame.depth.release();
  return frame;
}

Prism Piece(std::string_view shape, const Eigen::Vector2d& centre, double top = 0.03) {
  return {Placed(OutlineOf(shape), centre, 0.025), top};
}

/// A shape with these corners, once centred and scaled as Shape asks.
Shape ShapeOf(const std::string& name, const Polygon& corners, int symmetry = 1) {
  const Moments moments = MomentsOf(corners);
  return {name, Placed(corners, -moments.centroid / moments.radius, 1 / moments.radius), symmetry};
}

Polygon Arc(int corners, double step) {
  Polygon arc;
  for (int i = 0; i < corners; ++i) arc.emplace_back(std::cos(i * step), std::sin(i * step));
  return arc;
}

std::vector<Shape> OddShapes() {
  return {ShapeOf("pentagon", Arc(5, 2 * kPi / 5), 5), ShapeOf("half disc", Arc(17, kPi / 16)),
          ShapeOf("trapezoid", {{-1, 0}, {1, 0}, {0.6, 1.1}, {-0.6, 1.1}}),
          ShapeOf("kite", {{1, 0}, {-0.3, 0.6}, {-0.8, 0}, {-0.3, -0.6}})};
}

/// One piece of random size, colour and pose, somewhere in a region 0.2 m wide.
struct Trial {
  Trial(const Shape& shape, cv::RNG& random) {
    const Eigen::Vector2d centre = Eigen::Rotation2Dd(random.uniform(-kPi, kPi)) *
                                   Eigen::Vector2d(random.uniform(0.0, 0.45), 0);
    p_WP = {centre.x(), centre.y(), random.uniform(0.02, 0.04)};
    radius = random.uniform(0.023, 0.028);
    // Edges along the rows of pixels are the worst measured, so they get more than their share.
    yaw = random.uniform(0, 4) == 0 ? random.uniform(0, 24) * kPi / 12 : random.uniform(-kPi, kPi);
    Prism prism{Placed(shape.outline, centre, radius, yaw), p_WP.z()};
    random.fill(prism.colour, cv::RNG::UNIFORM, 0, 256);
    frame = Render({{prism}});
    const Eigen::Vector2d corner = centre.array() - random.uniform(0.01, 0.19);
    search.region = {corner, corner + Eigen::Vector2d(0.2, 0.2)};
  }

  Eigen::Vector3d p_WP;
  double radius;
  double yaw;
  Frame frame;
  Search search;
};

TEST(ContourDetector, NamesAndLocatesEveryBuiltInShape) {
  cv::RNG random(1);
  for (const Shape& shape : BuiltInShapes()) {
    for (int i = 0; i < kTrials; ++i) {
      SCOPED_TRACE(shape.name + " " + std::to_string(i));
      const Trial trial(shape, random);
      const Findings found = Detect(trial.frame, trial.search);
      ASSERT_THAT(found.pieces, ElementsAre(IsA(shape.name)));
      const Detection& piece = found.pieces.front();
      // Edges that run along the pixel grid can move by half a pixel, 1.1 mm, and look the same.
      const bool along_grid = std::abs(std::remainder(trial.yaw, kPi / 6)) < 0.05;
      EXPECT_LT((piece.p_WP - trial.p_WP).norm(), along_grid ? 0.0016 : 0.001);
      EXPECT_LT((piece.centroid - trial.frame.camera.Project(trial.p_WP)).norm(), 0.75);
      EXPECT_NEAR(piece.radius, trial.radius, 0.003);
      if (shape.symmetry == 0) continue;
      EXPECT_NEAR(std::remainder(piece.yaw - trial.yaw, 2 * kPi / shape.symmetry), 0, 0.1);
    }
  }
}

TEST(ContourDetector, CallsOtherOutlinesUnknown) {
  cv::RNG random(2);
  for (const Shape& shape : OddShapes()) {
    for (int i = 0; i < kTrials; ++i) {
      const Trial trial(shape, random);
      const Findings found = Detect(trial.frame, trial.search);
      ASSERT_THAT(found.pieces, ElementsAre(IsA("unknown"))) << shape.name << " " << i;
      EXPECT_LT((found.pieces.front().p_WP - trial.p_WP).norm(), 0.002);
    }
  }
}

TEST(ContourDetector, LearnsAShapeFromItsOutlineAlone) {
  std::vector<Shape> shapes = BuiltInShapes();
  for (const Shape& shape : OddShapes()) shapes.push_back(shape);
  const ContourDetector detector(shapes);
  cv::RNG random(3);
  for (const Shape& shape : OddShapes()) {
    const Trial trial(shape, random);
    const Findings found = detector.Detect(trial.frame, trial.search);
    ASSERT_THAT(found.pieces, ElementsAre(IsA(shape.name)));
    EXPECT_NEAR(std::remainder(found.pieces[0].yaw - trial.yaw, 2 * kPi / shape.symmetry), 0, 0.1);
  }
}

TEST(ContourDetector, DoesNotChooseBetweenShapesThatFitAlike) {
  const ContourDetector detector(
      {{"nut", OutlineOf("hexagon"), 6}, {"tile", OutlineOf("hexagon"), 6}});
  EXPECT_THAT(detector.Detect(Render({{Piece("hexagon", {0, 0})}}), {}).pieces,
              ElementsAre(IsA("unknown")));
}

TEST(ContourDetector, FindsPiecesInABinButNotItsWalls) {
  Scene scene{{Piece("square", {0.3, 0.2}), Piece("circle", {0.355, 0.2})}};  // One touches a wall.
  scene.AddBin({0.3, 0.2}, 0.16);
  scene.AddBin({-0.2, 0}, 0.05);
  const Findings found = Detect(Render(scene));
  EXPECT_THAT(found.pieces, UnorderedElementsAre(IsA("square"), IsA("circle")));
}

TEST(ContourDetector, SeesNoPieceInAnArmOverABin) {
  cv::RNG random(4);
  for (int i = 0; i < kTrials; ++i) {
    Scene scene;
    scene.AddBin({0.2, 0.1}, random.uniform(0.1, 0.2));
    Eigen::Vector3d p_WB(random.uniform(0.1, 0.3), random.uniform(0.0, 0.2),
                         i % 2 == 0 ? random.uniform(0.0, 0.1) : random.uniform(0.1, 0.8));
    const Eigen::Vector3d step(random.uniform(-0.01, 0.01), random.uniform(-0.01, 0.01), 0);
    for (int n = random.uniform(1, 12); n > 0; --n, p_WB += step) {
      scene.balls.push_back({p_WB, 0.05});
    }
    ASSERT_THAT(Detect(Render(scene)).pieces, IsEmpty()) << i;
  }
}

TEST(ContourDetector, SaysWhyEachThingIsNoPiece) {
  const auto rejected = [](const Scene& scene) {
    const Findings found = Detect(Render(scene));
    EXPECT_THAT(found.pieces, IsEmpty());
    return found.rejected;
  };
  const Polygon& disc = OutlineOf("circle");
  const Polygon bar = {{0, 0}, {0.07, 0}, {0.07, 0.011}, {0, 0.011}};
  EXPECT_THAT(rejected({{{Placed(disc, {0.2, 0}, 0.025), 0.13, 0.1}}}), HasReason("too high"));
  EXPECT_THAT(rejected({{{Placed(disc, {0.2, 0}, 0.012)}}}), HasReason("too small"));
  EXPECT_THAT(rejected({{{Placed(disc, {0.2, 0}, 0.07)}}}), HasReason("too large"));
  EXPECT_THAT(rejected({{{bar}}}), HasReason("too thin"));
  EXPECT_THAT(rejected({{Piece("square", {0.69, 0})}}), HasReason("cut by the border"));
  EXPECT_THAT(rejected({.balls = {{{0, 0, -0.26}, 0.3}}}), HasReason("not flat"));
  // What shows of this square is a perfectly good rectangle.
  const Prism cover{Placed(OutlineOf("square"), {0.05, 0}, 0.0707), 0.3, 0.2};
  EXPECT_THAT(rejected({{Piece("square", {0, 0}), cover}}), HasReason("partly hidden"));
}

TEST(ContourDetector, LocatesAPieceWhoseCornerIsBehindATallerOne) {
  const Eigen::Vector2d p_WP(0.5, 0);
  const Findings found =
      Detect(Render({{Piece("square", p_WP, 0.02), Piece("circle", {0.457, 0}, 0.04)}}));
  ASSERT_THAT(found.pieces, UnorderedElementsAre(IsA("square"), IsA("circle")));
  const auto square = std::ranges::find(found.pieces, "square", &Detection::shape);
  EXPECT_LT((square->p_WP.head<2>() - p_WP).norm(), 0.0016);
}

TEST(ContourDetector, ReportsOnlyCentroidsInTheRegion) {
  const Frame frame = Render({{Piece("square", {0.095, 0}), Piece("circle", {0.105, 0.06})}});
  const auto within = [&](double left, double right) {
    const Eigen::AlignedBox2d region(Eigen::Vector2d(left, -0.1), Eigen::Vector2d(right, 0.1));
    return Detect(frame, {.region = region}).pieces;
  };
  EXPECT_THAT(within(-0.1, 0.1), ElementsAre(IsA("square")));
  EXPECT_THAT(within(5, 6), IsEmpty());
}

TEST(ContourDetector, MeasuresHeightFromTheSurfaceItIsGiven) {
  const Frame frame =
      Render({{{Placed(OutlineOf("square"), {0, 0}, 0.2), 0.1}, Piece("triangle", {0, 0}, 0.13)}});
  const Findings found = Detect(frame, {.surface_z = 0.1});
  ASSERT_THAT(found.pieces, ElementsAre(IsA("triangle")));
  EXPECT_NEAR(found.pieces[0].p_WP.z(), 0.13, 1e-4);
}

TEST(ContourDetector, CopesWithNoiseAndHolesInTheDepth) {
  cv::RNG random(5);
  for (const Shape& shape : BuiltInShapes()) {
    Trial trial(shape, random);
    cv::Mat1f noise(trial.frame.depth.size());
    random.fill(noise, cv::RNG::NORMAL, 0, 0.001);
    trial.frame.depth += noise;
    random.fill(noise, cv::RNG::UNIFORM, 0, 1);
    trial.frame.depth.setTo(0, noise < 0.02);
    trial.frame.depth.setTo(std::nan(""), noise > 0.98);
    EXPECT_THAT(Detect(trial.frame).pieces, ElementsAre(IsA(shape.name)));
  }
}

TEST(ContourDetector, TellsATopFromItsSidesByColourAlone) {
  for (const Shape& shape : BuiltInShapes()) {
    const Eigen::Vector3d p_WP(0.55, 0.2, 0.04);
    const Frame frame = Render({{{Placed(shape.outline, p_WP.head<2>(), 0.028, 0.3), p_WP.z()}}});
    const Findings found = Detect(WithoutDepth(frame), {.assumed_height = p_WP.z()});
    ASSERT_THAT(found.pieces, ElementsAre(IsA(shape.name)));
    EXPECT_LT((found.pieces[0].p_WP - p_WP).norm(), 0.0015);
  }
}

TEST(ContourDetector, PartsTouchingPiecesOfOneColour) {
  const Frame frame = Render({{Piece("circle", {-0.023, 0}), Piece("circle", {0.023, 0})}});
  EXPECT_THAT(Detect(WithoutDepth(frame)).pieces, ElementsAre(IsA("circle"), IsA("circle")));
}

TEST(ContourDetector, FindsAPatternedPieceByItsOutline) {
  Frame frame = WithoutDepth(Render({}));
  cv::Mat3b top = frame.colour(cv::Rect(300, 230, 36, 18));
  cv::RNG(6).fill(top, cv::RNG::UNIFORM, cv::Scalar(128, 0, 0), cv::Scalar(256, 128, 128));
  EXPECT_THAT(Detect(frame).pieces, ElementsAre(IsA("rectangle")));
}

TEST(ContourDetector, TakesNoShadowForAPiece) {
  Frame frame = Render({});
  frame.colour(cv::Rect(200, 200, 20, 20)) *= 0.55;
  EXPECT_THAT(Detect(frame).pieces, IsEmpty());
  const Findings found = Detect(WithoutDepth(frame));
  EXPECT_THAT(found.pieces, IsEmpty());
  EXPECT_THAT(found.rejected, HasReason("a shade of the table"));
}

TEST(ContourDetector, RefusesAFrameOfAnotherSizeAndAShapeWithoutArea) {
  Frame frame = Render({});
  frame.camera.width = 800;
  EXPECT_THROW(Detect(frame), std::invalid_argument);
  EXPECT_THROW(ContourDetector({Shape{"line", {{0, 0}, {1, 0}}}}), std::invalid_argument);
}

}  // namespace
}  // namespace tandem::vision
