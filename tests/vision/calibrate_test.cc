#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "tests/vision/scene.h"
#include "vision/calibrate/find_board.h"
#include "vision/calibrate/fit.h"
#include "vision/lens.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

using Eigen::AngleAxisd;
using Eigen::Isometry3d;
using Eigen::Translation3d;
using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr double kDegree = CV_PI / 180;
const Board kBoard;

Vector3d RandomDirection(cv::RNG& random) {
  Vector3d direction;
  for (double& part : direction) part = random.gaussian(1);
  return direction.normalized();
}

/// A camera 3 cm and 3 degrees from where it should be, and an arm that shows it the board.
class Workshop {
 public:
  explicit Workshop(int seed) : random_(seed) {
    cv::setNumThreads(0);  // ThreadSanitizer cannot see how OpenCV's threads hand work over.
    truth.camera.X_WC.translate(0.03 * RandomDirection(random_));
    truth.camera.X_WC.rotate(AngleAxisd(3 * kDegree, RandomDirection(random_)));
    degrade_.emplace(truth.camera, Flaws{truth.distortion, 2});
  }

  /// Face up and at any yaw, with its middle in `space`.
  Isometry3d RandomPose(const Eigen::AlignedBox3d& space, double most_tilt) {
    Vector3d middle;
    for (int i = 0; i < 3; ++i) middle[i] = random_.uniform(space.min()[i], space.max()[i]);
    const AngleAxisd heading(random_.uniform(0.0, 2 * CV_PI), Vector3d::UnitZ());
    const AngleAxisd tilt(random_.uniform(0.5, 1.0) * most_tilt, heading * Vector3d::UnitX());
    const AngleAxisd yaw(random_.uniform(0.0, 2 * CV_PI), Vector3d::UnitZ());
    return Translation3d(middle) * tilt * yaw * AngleAxisd(CV_PI, Vector3d::UnitX()) *
           Translation3d(-kBoard.Corners().back() / 2);
  }

  /// One sample a pixel, so that the edges are jagged.
  cv::Mat3b Photograph(const Isometry3d& X_WB) {
    CameraModel in_board = truth.camera;
    in_board.X_WC = X_WB.inverse() * truth.camera.X_WC;
    cv::Mat3b colour(in_board.height, in_board.width, cv::Vec3b(140, 180, 200));
    const Eigen::AlignedBox2d sheet = kBoard.Sheet();
    const std::vector<Eigen::AlignedBox2d> dark = kBoard.DarkSquares();
    for (int v = 0; v < colour.rows; ++v) {
      for (int u = 0; u < colour.cols; ++u) {
        const Vector2d p_BQ = PointAtHeight(in_board, {u, v}, 0).head<2>();
        if (!sheet.contains(p_BQ)) continue;
        const auto covers = [&](const Eigen::AlignedBox2d& box) { return box.contains(p_BQ); };
        colour(v, u) = cv::Vec3b::all(std::ranges::any_of(dark, covers) ? 25 : 235);
      }
    }
    return (*degrade_)({.colour = colour}, random_.next()).colour;
  }

  [[nodiscard]] Vector2d PixelOf(const Vector3d& p_WQ) const {
    return Distort(truth.camera, truth.distortion, truth.camera.Project(p_WQ));
  }

  std::vector<View> Views(double most_tilt = 20 * kDegree,
                          const Eigen::AlignedBox3d& space = kReach) {
    const Isometry3d X_TB = Translation3d(0.06, -0.04, 0.02) * AngleAxisd(0.4, Vector3d::UnitZ());
    std::vector<View> views;
    for (int i = 0; i < 28; ++i) {
      const Isometry3d X_WB = RandomPose(space, most_tilt);
      if (const auto corners = FindBoard(Photograph(X_WB), kBoard)) {
        views.push_back({*corners, X_WB * X_TB.inverse()});
      }
    }
    return views;
  }

  /// The worst error in locating points of the table, over 0.9 by 0.6 m.
  [[nodiscard]] double WorstOnTable(const Calibration& fit) const {
    double worst = 0;
    for (int i = -3; i <= 3; ++i) {
      for (int j = -2; j <= 2; ++j) {
        const Vector3d p_WQ(0.15 * i, 0.15 * j, 0);
        const Vector2d pixel = Undistort(fit.camera, fit.distortion, PixelOf(p_WQ)).value();
        worst = std::max(worst, (PointAtHeight(fit.camera, pixel, 0) - p_WQ).norm());
      }
    }
    return worst;
  }

  static inline const Eigen::AlignedBox3d kReach{Vector3d(-0.35, -0.22, 0.12),
                                                 Vector3d(0.35, 0.22, 0.45)};
  Calibration truth{{640, 480, 590, 589, 324, 236, OverheadCamera().X_WC}, {-0.15, 0.02}};

 private:
  cv::RNG random_;
  std::optional<Degrader> degrade_;
};

Calibration ToArm(std::span<const View> views, const std::optional<Calibration>& lens = {}) {
  return FitToArm(views, kBoard, 640, 480, lens);
}

auto Complains(const std::string& message) {
  return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(message));
}

TEST(Board, PrintsAtTrueSizeAndMustNotLookTheSameUpsideDown) {
  EXPECT_THAT(ToSvg(kBoard), testing::HasSubstr(R"(width="237.5mm" height="162.5mm")"));
  EXPECT_THROW(RequireUsable({6, 4}), std::invalid_argument);
}

TEST(FindBoard, GivesEveryCornerInOrderHoweverTheBoardIsTurned) {
  Workshop workshop(1);
  for (int i = 0; i < 40; ++i) {
    const Isometry3d X_WB = workshop.RandomPose(Workshop::kReach, 20 * kDegree);
    const auto corners = FindBoard(workshop.Photograph(X_WB), kBoard);
    ASSERT_TRUE(corners) << i;
    for (std::size_t k = 0; k < corners->size(); ++k) {
      // A jagged edge along the pixel grid may be half a pixel off in each direction.
      EXPECT_LT(((*corners)[k] - workshop.PixelOf(X_WB * kBoard.Corners()[k])).norm(), 0.8);
    }
  }
  EXPECT_FALSE(FindBoard(Render({}).colour, kBoard));
}

TEST(FitToArm, LocatesTheTableWithinTwoMillimetres) {
  for (int seed = 1; seed <= 8; ++seed) {
    Workshop workshop(seed);
    const std::vector<View> views = workshop.Views();
    const Calibration fit = ToArm(views);
    EXPECT_TRUE(fit.has_pose);
    EXPECT_LT(workshop.WorstOnTable(fit), 0.002);
    EXPECT_LT(fit.error.value(), 0.001);
    EXPECT_LT(workshop.WorstOnTable(ToArm(views, workshop.truth)), 0.001);
  }
}

TEST(FitToArm, DropsViewsThatDisagree) {
  Workshop workshop(9);
  std::vector<View> views = workshop.Views();
  views[0].X_WT.translation().x() += 0.01;
  views[2].X_WT = views[3].X_WT;
  views[4].X_WT = views[5].X_WT;
  std::ranges::reverse(views[7].corners);
  EXPECT_LT(workshop.WorstOnTable(ToArm(views)), 0.002);
}

TEST(FitToArm, SaysWhatIsWrongWithViewsThatWillNotDo) {
  Workshop workshop(10);
  std::vector<View> views = workshop.Views(/*most_tilt=*/0);
  EXPECT_THAT([&] { ToArm(std::span(views).first(5)); }, Complains("needs at least 10"));
  EXPECT_THAT([&] { ToArm(views); }, Complains("do not determine"));
  EXPECT_THAT([&] { ToArm(views, workshop.truth); }, Complains("do not determine"));
  EXPECT_THAT([&] { ToArm(std::vector(12, views[0])); }, Complains("do not determine"));
  EXPECT_THAT([&] { return FitIntrinsics(views, kBoard, 640, 480); },
              Complains("do not determine"));
  for (View& view : views) view.X_WT = view.X_WT.inverse();
  EXPECT_THAT([&] { ToArm(views); }, Complains("disagree"));
}

TEST(FitIntrinsics, FindsTheLensFromAHandHeldBoard) {
  Workshop workshop(11);
  const Eigen::AlignedBox3d near(Vector3d(-0.17, -0.1, 0.65), Vector3d(0.17, 0.1, 0.85));
  const Calibration fit = FitIntrinsics(workshop.Views(40 * kDegree, near), kBoard, 640, 480);
  EXPECT_NEAR(fit.camera.fx, workshop.truth.camera.fx, 3);
  EXPECT_NEAR(fit.distortion[0], workshop.truth.distortion[0], 0.02);
  EXPECT_LT(fit.error.value(), 0.0005);
  EXPECT_FALSE(fit.has_pose);
}

}  // namespace
}  // namespace tandem::vision
