#include "vision/colour_clearance.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "vision/mask.h"
#include "vision/projection.h"
#include "vision/shade.h"

namespace tandem::vision {
namespace {

constexpr double kLowestObstacle = 0.015;
constexpr double kTallestWall = 0.06;
constexpr double kWidestPiece = 0.1;
constexpr double kNeighbourhood = 0.25;  // Reaches past the walls of a bin, from anywhere in it.

/// Stricter than the detector, so that a deep shadow counts as something in the way.
bool IsSameSurface(const cv::Vec3f& surface, const cv::Vec3f& colour) {
  return IsShadeOf(surface, colour, /*least=*/0.8, /*most=*/1.2);
}

/// A disc on the floor, and the part of the image around it.
class Spot {
 public:
  Spot(const Frame& frame, const Eigen::Vector3d& p_WS, double radius)
      : camera_(frame.camera), p_WS_(p_WS), radius_(radius) {
    const Eigen::Vector3d reach(radius + kNeighbourhood, radius + kNeighbourhood, 0);
    window_ = WindowOn(camera_, {p_WS - reach, p_WS + reach});
    cv::blur(frame.colour(window_), colour_, {3, 3});
  }

  [[nodiscard]] bool IsBare() const {
    const cv::Mat1b disc = DiscMask();
    if (cv::countNonZero(disc) == 0) return false;
    const cv::Rect box = cv::boundingRect(disc);
    const cv::Vec3f floor = MedianColour(cv::Mat3f(colour_(box)), disc(box));
    cv::Mat1b is_floor(colour_.size());
    std::transform(colour_.begin(), colour_.end(), is_floor.begin(),
                   [&](const cv::Vec3b& colour) { return IsSameSurface(floor, colour) ? 255 : 0; });

    // Growing the floor takes out specks, and the fringe that blur gives to every edge.
    std::vector<cv::Point> foreign;
    cv::findNonZero(disc & ~Grown(is_floor, 1), foreign);
    return std::ranges::all_of(foreign, [&](cv::Point p) { return IsWallInFront(p); }) &&
           IsTableOrBinFloor(is_floor, disc);
  }

 private:
  [[nodiscard]] Eigen::Vector3d PointAt(cv::Point p, double height) const {
    return PointAtHeight(camera_, {window_.x + p.x, window_.y + p.y}, p_WS_.z() + height);
  }

  [[nodiscard]] bool PassesOverDisc(cv::Point p, double height) const {
    return (PointAt(p, height) - p_WS_).head<2>().norm() <= radius_;
  }

  /// Whatever stands in the disc covers some of these pixels. Those left out of the disc's image
  /// are the first that a neighbour hides.
  [[nodiscard]] cv::Mat1b DiscMask() const {
    const Eigen::Vector3d reach(radius_, radius_, 0);
    const cv::Rect box = WindowOn(camera_, {p_WS_ - reach, p_WS_ + reach}) - window_.tl();
    cv::Mat1b disc = cv::Mat1b::zeros(window_.size());
    for (int v = box.y; v < box.br().y; ++v) {
      for (int u = box.x; u < box.br().x; ++u) {
        if (PassesOverDisc({u, v}, 0) && PassesOverDisc({u, v}, kLowestObstacle)) disc(v, u) = 255;
      }
    }
    return disc;
  }

  /// How far the colour at `start` goes on in a level direction, up to the width of any piece.
  [[nodiscard]] double RunFrom(cv::Point start, const Eigen::Vector3d& direction_W) const {
    constexpr double kStep = 0.003;
    const Eigen::Vector3d p_WQ = PointAt(start, 0);
    double run = 0;
    for (; run <= kWidestPiece; run += kStep) {
      const Eigen::Vector2d pixel = camera_.Project(p_WQ + (run + kStep) * direction_W);
      const cv::Point next = cv::Point(cvRound(pixel.x()), cvRound(pixel.y())) - window_.tl();
      if (!next.inside({{}, window_.size()}) || !IsSameSurface(colour_(start), colour_(next)))
        break;
    }
    return run;
  }

  /// The near wall of a bin hides a strip of floor without standing on it. Walls run along x or y.
  [[nodiscard]] bool IsWallInFront(cv::Point p) const {
    if (PassesOverDisc(p, kTallestWall)) return false;
    return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
      const Eigen::Vector3d along_W = Eigen::Vector3d::Unit(axis);
      return RunFrom(p, along_W) + RunFrom(p, -along_W) > kWidestPiece;
    });
  }

  /// An even colour might also be the top of something that covers the whole disc. But a table
  /// fills the neighbourhood, and a bin's floor, unlike an arm, ends within it.
  [[nodiscard]] bool IsTableOrBinFloor(const cv::Mat1b& is_floor, const cv::Mat1b& disc) const {
    constexpr double kLeastShareOfTable = 0.4;
    if (cv::countNonZero(is_floor) > kLeastShareOfTable * window_.area()) return true;
    std::vector<cv::Point> seeds;
    cv::findNonZero(is_floor & disc, seeds);
    if (seeds.empty()) return false;
    cv::Rect extent;
    cv::floodFill(is_floor.clone(), seeds[seeds.size() / 2], 1, &extent);
    const bool enclosed =
        (extent & cv::Rect(1, 1, window_.width - 2, window_.height - 2)) == extent;
    return enclosed &&
           std::min(extent.width, extent.height) * PixelSizeAt(camera_, p_WS_) > kWidestPiece;
  }

  const CameraModel& camera_;
  Eigen::Vector3d p_WS_;
  double radius_;
  cv::Rect window_;
  cv::Mat3b colour_;
};

bool ShowsWholeDisc(const CameraModel& camera, const Eigen::Vector3d& p_WS, double radius) {
  const Eigen::AlignedBox2d image(Eigen::Vector2d::Zero(),
                                  Eigen::Vector2d(camera.width - 1, camera.height - 1));
  constexpr int kDirections = 8;
  for (int i = 0; i < kDirections; ++i) {
    const double angle = 2 * CV_PI * i / kDirections;
    const Eigen::Vector3d p_WQ =
        p_WS + radius * Eigen::Vector3d(std::cos(angle), std::sin(angle), 0);
    if (!(PixelSizeAt(camera, p_WQ) > 0) || !image.contains(camera.Project(p_WQ))) return false;
  }
  return true;
}

}  // namespace

bool LooksClear(const Frame& frame, const Eigen::Vector3d& p_WS, double radius) {
  if (frame.colour.empty()) return false;
  RequireCameraSize(frame.camera, frame.colour.size());
  return radius > 0 && ShowsWholeDisc(frame.camera, p_WS, radius) &&
         Spot(frame, p_WS, radius).IsBare();
}

}  // namespace tandem::vision
