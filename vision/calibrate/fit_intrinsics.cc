#include <algorithm>
#include <stdexcept>

#include <opencv2/calib3d.hpp>

#include "vision/calibrate/fit.h"
#include "vision/calibrate/views.h"

namespace tandem::vision {
namespace {

[[noreturn]] void RefuseAsTooAlike() {
  throw std::runtime_error(
      "the views do not determine the lens; tilt the board by 20 to 45 degrees in several "
      "directions, hold it nearer, and take it to the corners of the image");
}

struct LensFit {
  Calibration calibration;
  double focal_doubt = 0;  ///< A standard deviation, as a share of the focal length.
};

LensFit FitLens(std::span<const View> views, const Board& board, const cv::Size& size) {
  std::vector<cv::Point3f> points;
  for (const Eigen::Vector3d& p_BQ : board.Corners()) points.emplace_back(p_BQ.x(), p_BQ.y(), 0);
  std::vector<std::vector<cv::Point2f>> pixels;
  for (const View& view : views) {
    pixels.emplace_back();
    for (const Eigen::Vector2d& uv : view.corners) pixels.back().emplace_back(uv.x(), uv.y());
  }
  cv::Mat1d k;
  cv::Mat1d distortion;
  cv::Mat1d doubts;
  try {
    cv::calibrateCamera(std::vector(views.size(), points), pixels, size, k, distortion,
                        cv::noArray(), cv::noArray(), doubts, cv::noArray(), cv::noArray(),
                        cv::CALIB_FIX_K3);
  } catch (const cv::Exception&) {
    RefuseAsTooAlike();
  }
  LensFit fit{{{size.width, size.height, k(0, 0), k(1, 1), k(0, 2), k(1, 2)}}, doubts(0) / k(0, 0)};
  std::copy_n(distortion.begin(), fit.calibration.distortion.size(),
              fit.calibration.distortion.begin());
  return fit;
}

/// The widest angle between two of the boards. Parallel ones fit any focal length, which OpenCV's
/// standard deviations do not always show.
double WidestTilt(std::span<const View> views, const BoardPlacer& place) {
  std::vector<Eigen::Vector3d> normals;
  for (const View& view : views) normals.emplace_back(place(view).linear().col(2));
  double least_cosine = 1;
  for (const Eigen::Vector3d& a : normals) {
    for (const Eigen::Vector3d& b : normals) least_cosine = std::min(least_cosine, a.dot(b));
  }
  return std::acos(std::max(least_cosine, -1.0));
}

}  // namespace

Calibration FitIntrinsics(std::span<const View> views, const Board& board, int width, int height) {
  constexpr double kLeastTilt = 0.3;
  ViewSplit split = SplitViews(views, board, width, height);
  LensFit fit{OrdinaryLens(width, height)};
  const BoardPlacer place = [&](const View& view) {
    return BoardInCamera(view, board, fit.calibration);
  };
  if (WidestTilt(split.fitted, place) < kLeastTilt) RefuseAsTooAlike();

  fit = FitLens(split.fitted, board, {width, height});
  DropOutliers(split, board, fit.calibration, place);
  fit = FitLens(split.fitted, board, {width, height});
  if (!(fit.focal_doubt > 0 && fit.focal_doubt < kMaxFocalDoubt)) RefuseAsTooAlike();
  fit.calibration.error = ErrorOnBoard(split.held_out, board, fit.calibration, place);
  return fit.calibration;
}

}  // namespace tandem::vision
