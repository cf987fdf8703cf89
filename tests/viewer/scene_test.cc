#include "sim/viewer/model/scene.h"

#include <gmock/gmock.h>

#include "agents/runtime/random.h"
#include "sim/viewer/model/darkroom.h"
#include "sim/viewer/model/label_layout.h"
#include "sim/viewer/model/orbit.h"
#include "sim/viewer/model/session.h"
#include "tests/viewer/stored_run.h"

namespace tandem::testing {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using ::testing::Contains;
using ::testing::Field;
using viewer::Darkroom;
using viewer::Orbit;
using viewer::Scene;

const Vector2d kSize(800, 600);

class CellView : public ::testing::Test {
 protected:
  void ShowAt(Time time) {
    session_.Seek(time);
    scene_.Update(session_.board(), "");
  }
  static viewer::Ray DownAt(double x, double y) {
    return {Vector3d(x, y, 1.2), -Vector3d::UnitZ()};
  }

  viewer::Session session_{kStoredRun};
  Scene scene_{viewer::CellOf(session_.board()).value(), 12};
};

TEST_F(CellView, LabelsEachArmWithItsPresenceAndAZoneWithItsHolderInThatColour) {
  ShowAt(2s);
  EXPECT_THAT(scene_.labels(), Contains(Field(&Scene::Label::text, "arm2: dropping")));
  EXPECT_THAT(scene_.labels(), Contains(Field(&Scene::Label::text, "c_triangle")));
  const auto zone =
      std::ranges::find(scene_.labels(), Scene::Label::Kind::kZone, &Scene::Label::kind);
  EXPECT_EQ(zone->text, "exchange: held by arm2");
  EXPECT_EQ(zone->colour, scene_.labels()[1].colour);
}

TEST_F(CellView, AnArmsPathEndsWhereItIsGoing) {
  ShowAt(1500ms);
  ASSERT_EQ(scene_.routes().size(), 1);
  EXPECT_LT((scene_.routes()[0].p_WT.back().head<2>() - Vector2d(0.1, 0.1)).norm(), 0.01);
}

TEST_F(CellView, TheMouseFindsArmsPiecesAndTables) {
  ShowAt(2500ms);
  EXPECT_EQ(scene_.ArmAt(DownAt(0.62, -0.2))->name, "arm1");
  EXPECT_EQ(scene_.ArmAt(DownAt(1.6, 0.4)), nullptr);
  EXPECT_EQ(scene_.PieceAt(DownAt(0.11, 0.1), 0), 1);
  EXPECT_EQ(scene_.PieceAt(DownAt(0.16, 0.1), 0), std::nullopt);
  EXPECT_EQ(scene_.PieceAt(DownAt(0.16, 0.1), 0.1), 1);
  EXPECT_TRUE(scene_.TableAt(DownAt(1.6, 0.4))->isApprox(Vector3d(1.6, 0.4, 0), 1e-6));
  EXPECT_EQ(scene_.TableAt(DownAt(1, 1)), std::nullopt);
}

TEST_F(CellView, EveryPresetHasAllOfTheWorkInThePictureAndFillsIt) {
  const std::vector<Vector3d> extremes = viewer::ExtremesOf(scene_.cell());
  for (const Orbit::Preset& preset : Orbit::kPresets) {
    Orbit orbit;
    orbit.Frame(extremes, preset.yaw, preset.pitch, kSize);
    Eigen::AlignedBox2d covered;
    for (const Vector3d& point : extremes)
      covered.extend(viewer::PixelOf(point, orbit.Eye(kSize)).value());
    EXPECT_TRUE(Eigen::AlignedBox2d(Vector2d::Zero(), kSize).contains(covered)) << preset.name;
    EXPECT_GT(covered.sizes().cwiseQuotient(kSize).maxCoeff(), 0.9) << preset.name;
  }
}

TEST_F(CellView, ACamerasPictureIsTheFrameInWhichItsAgentFoundThePiece) {
  ShowAt(3500ms);
  const observed::Exposure exposure = session_.board().Find<observed::Exposure>("over_b")->payload;
  const auto sightings = viewer::SightingsIn("over_b", Time(exposure.time()), session_.board());
  ASSERT_EQ(sightings.size(), 1);
  EXPECT_EQ(viewer::DescribeFindings(sightings[0]), "arm3 found: triangle");
  EXPECT_TRUE(viewer::SightingsIn("over_b", Time(exposure.time() + 1), session_.board()).empty());

  Darkroom darkroom(scene_.cell());
  const auto& centroid = sightings[0]->detections(0).centroid();
  for (const auto channel :
       {Darkroom::Channel::kColour, Darkroom::Channel::kDepth, Darkroom::Channel::kSegmentation}) {
    const viewer::Image image = darkroom.Develop(exposure, 1, channel).image;
    const std::size_t middle = std::lround(centroid[1]) * image.width + std::lround(centroid[0]);
    EXPECT_EQ(image.pixels[middle], image.pixels[middle + 2]);
    EXPECT_NE(image.pixels[middle], image.pixels[middle + 20]);
  }
}

TEST(Orbit, PanningKeepsThePointThatItLooksAtUnderTheMouse) {
  Orbit orbit;
  orbit.Frame(std::vector<Vector3d>{{1, 2, 3}}, 0.4, 0.7, kSize);
  orbit.Zoom(-12);
  orbit.Turn({0.1, 0.05});
  orbit.Pan({0.1, -0.2});
  const vision::CameraModel eye = orbit.Eye(kSize);

  const Vector2d pixel = viewer::PixelOf({1, 2, 3}, eye).value();
  EXPECT_TRUE(pixel.isApprox(Vector2d(400 + 60, 300 - 120)));
  EXPECT_LT(viewer::RayThrough(pixel, eye).distance(Vector3d(1, 2, 3)), 1e-9);
  EXPECT_EQ(viewer::PixelOf(eye.X_WC * Vector3d(0, 0, -1), eye), std::nullopt);
}

TEST(Geometry, FillsExactlyTheInsideOfAnOutlineThatIsNotConvexEitherWayRound) {
  robot::Outline outline = {{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  Random random(2, "points");
  for (int turn = 0; turn < 18; ++turn) {
    std::ranges::rotate(outline, outline.begin() + 1);
    if (turn == 9) std::ranges::reverse(outline);
    const viewer::Geometry filled = viewer::Fill(outline, 0, 0);
    for (int i = 0; i < 100; ++i) {
      const Vector3d above{random.Uniform(-1, 4), random.Uniform(-1, 4), 1};
      ASSERT_EQ(filled.Intersect({above, -Vector3d::UnitZ()}).has_value(),
                robot::Contains(outline, above.head<2>()));
    }
  }
}

TEST(LabelLayout, NoLabelCoversAnotherOrLeavesThePicture) {
  viewer::LabelLayout layout({0, 0, 300, 200});
  Random random(4, "labels");
  std::vector<viewer::Area> placed;
  for (int i = 0; i < 100; ++i) {
    const viewer::Area subject{static_cast<float>(random.Uniform(-20, 320)),
                               static_cast<float>(random.Uniform(-20, 220)), 4, 4};
    const std::optional<viewer::Area> area = layout.Place(subject, 60, 16);
    if (!area) continue;
    EXPECT_TRUE(area->left >= 0 && area->top >= 0 && area->right() <= 300 && area->bottom() <= 200);
    for (const viewer::Area& other : placed) EXPECT_FALSE(area->Overlaps(other));
    placed.push_back(*area);
  }
  EXPECT_GT(placed.size(), 20);
}

}  // namespace
}  // namespace tandem::testing
