#include "vision/calibrate/views.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <fmt/core.h>
#include <opencv2/calib3d.hpp>

#include "vision/mask.h"

namespace tandem::vision {

ViewSplit SplitViews(std::span<const View> views, const Board& board, int width, int height) {
  RequireUsable(board);
  if (std::ssize(views) < kFewestViews) {
    throw std::runtime_error(
        fmt::format("the board was seen in {} views, and a calibration needs at least {}; keep the "
                    "whole board in sight, flat and well lit",
                    views.size(), kFewestViews));
  }
  const Eigen::AlignedBox2d image(Eigen::Vector2d(-1, -1), Eigen::Vector2d(width, height));
  const auto in_image = [&](const Eigen::Vector2d& pixel) { return image.contains(pixel); };
  ViewSplit split;
  for (std::size_t i = 0; i < views.size(); ++i) {
    const View& view = views[i];
    if (std::ssize(view.corners) != board.columns * board.rows ||
        !std::ranges::all_of(view.corners, in_image)) {
      throw std::invalid_argument(fmt::format("view {} needs {} corners within an image of {}x{}",
                                              i + 1, board.columns * board.rows, width, height));
    }
    // Neither the first view nor, as a rule, the last: those tend to be the farthest out.
    (i % 4 == 2 ? split.held_out : split.fitted).push_back(view);
  }
  return split;
}

Calibration OrdinaryLens(int width, int height) {
  const double focal_length = 0.9 * std::max(width, height);
  return {{width, height, focal_length, focal_length, (width - 1) / 2.0, (height - 1) / 2.0}};
}

Eigen::Isometry3d BoardInCamera(const View& view, const Board& board,
                                const Calibration& calibration) {
  std::vector<cv::Point3d> points;
  for (const Eigen::Vector3d& p_BQ : board.Corners()) points.emplace_back(p_BQ.x(), p_BQ.y(), 0);
  std::vector<cv::Point2d> pixels;
  for (const Eigen::Vector2d& corner : view.corners) pixels.emplace_back(corner.x(), corner.y());
  const CameraModel& camera = calibration.camera;
  const cv::Matx33d pinhole(camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1);
  cv::Vec3d turn;
  cv::Vec3d p_CB;
  cv::solvePnP(points, pixels, pinhole, calibration.distortion, turn, p_CB);
  const Eigen::Vector3d axis(turn.val);
  return Eigen::Translation3d(Eigen::Vector3d(p_CB.val)) *
         Eigen::AngleAxisd(axis.norm(), axis.normalized());
}

Eigen::VectorXd PixelMisses(const View& view, const Board& board, const Calibration& calibration,
                            const Eigen::Isometry3d& X_WB) {
  const CameraModel& camera = calibration.camera;
  const std::vector<Eigen::Vector3d> p_BQ = board.Corners();
  Eigen::VectorXd misses(2 * p_BQ.size());
  for (int i = 0; i < std::ssize(p_BQ); ++i) {
    misses.segment<2>(2 * i) =
        Distort(camera, calibration.distortion, camera.Project(X_WB * p_BQ[i])) - view.corners[i];
  }
  return misses;
}

void DropOutliers(ViewSplit& split, const Board& board, const Calibration& calibration,
                  const BoardPlacer& place) {
  constexpr double kOutlierOverTypical = 4;
  constexpr double kWorstTypicalShareOfImage = 0.005;
  const auto miss_px = [&](const View& view) {
    const double sum = PixelMisses(view, board, calibration, place(view)).squaredNorm();
    if (!std::isfinite(sum)) return std::numeric_limits<float>::infinity();
    return static_cast<float>(std::sqrt(sum / static_cast<double>(view.corners.size())));
  };
  std::vector<float> misses(split.fitted.size());
  std::ranges::transform(split.fitted, misses.begin(), miss_px);
  const double typical = Median(misses);
  const auto is_outlier = [&](const View& view) {
    return miss_px(view) > kOutlierOverTypical * std::max(typical, kCornerNoisePx);
  };

  const std::size_t all = split.fitted.size() + split.held_out.size();
  const std::size_t dropped =
      std::erase_if(split.fitted, is_outlier) + std::erase_if(split.held_out, is_outlier);
  if (typical > kWorstTypicalShareOfImage * calibration.camera.width || 3 * dropped > all ||
      split.held_out.empty()) {
    throw std::runtime_error(fmt::format(
        "the views disagree: a typical one is {:.1f} pixels off, and {} of {} are far worse; check "
        "the size of the board's squares, that it is flat and cannot slip, and that nothing moves "
        "while a picture is taken",
        typical, dropped, all));
  }
}

double ErrorOnBoard(std::span<const View> views, const Board& board, const Calibration& calibration,
                    const BoardPlacer& place) {
  const CameraModel& camera = calibration.camera;
  const std::vector<Eigen::Vector3d> p_BQ = board.Corners();
  double sum = 0;
  for (const View& view : views) {
    const Eigen::Isometry3d X_BC = place(view).inverse() * camera.X_WC;
    for (std::size_t i = 0; i < p_BQ.size(); ++i) {
      const Eigen::Vector2d pixel =
          Undistort(camera, calibration.distortion, view.corners[i]).value_or(view.corners[i]);
      const Eigen::Vector3d ray_B = X_BC.linear() * camera.RayThrough(pixel);
      const Eigen::Vector3d p_BC = X_BC.translation();
      sum += (p_BC - p_BC.z() / ray_B.z() * ray_B - p_BQ[i]).squaredNorm();
    }
  }
  return std::sqrt(sum / static_cast<double>(views.size() * p_BQ.size()));
}

}  // namespace tandem::vision
