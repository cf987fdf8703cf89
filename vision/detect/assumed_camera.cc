#include "vision/detect/assumed_camera.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <opencv2/core.hpp>

#include "vision/mask.h"

namespace tandem::vision {
namespace {

constexpr double kFocalLengthPerSide = 0.95;  // A view 55 degrees wide.
constexpr double kAssumedDistance = 1;

/// Points in C, on a grid of about 64 by 64 pixels.
std::vector<cv::Vec3d> SampledPoints(const CameraModel& camera, const cv::Mat1f& depth) {
  const int stride = std::max(1, std::max(depth.cols, depth.rows) / 64);
  std::vector<cv::Vec3d> points;
  for (int v = 0; v < depth.rows; v += stride) {
    for (int u = 0; u < depth.cols; u += stride) {
      const Eigen::Vector3d p_CQ = depth(v, u) * camera.RayThrough({u, v});
      if (p_CQ.z() > 0) points.emplace_back(p_CQ.data());
    }
  }
  return points;
}

/// The vector n for which n . p = 1 on the plane that most of `points` lie on. Each round fits the
/// half of them that was nearest to the last plane, and so sheds whatever stands on the table.
std::optional<cv::Vec3d> DominantPlane(const std::vector<cv::Vec3d>& points) {
  constexpr int kRounds = 8;
  cv::Vec3d plane;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<float> gaps;
    for (const cv::Vec3d& p : points)
      gaps.push_back(static_cast<float>(std::abs(plane.dot(p) - 1)));
    if (gaps.empty()) return std::nullopt;
    const float typical_gap = Median(gaps);

    cv::Matx33d scatter;
    cv::Vec3d sum;
    for (size_t i = 0; i < points.size(); ++i) {
      if (gaps[i] > typical_gap) continue;
      scatter += points[i] * points[i].t();
      sum += points[i];
    }
    if (!cv::solve(scatter, sum, plane, cv::DECOMP_CHOLESKY)) return std::nullopt;
  }
  if (plane[2] <= 0) return std::nullopt;
  return plane;
}

}  // namespace

CameraModel AssumedLens(const cv::Size& size) {
  const double focal_length = kFocalLengthPerSide * std::max(size.width, size.height);
  return {.width = size.width,
          .height = size.height,
          .fx = focal_length,
          .fy = focal_length,
          .cx = (size.width - 1) / 2.0,
          .cy = (size.height - 1) / 2.0};
}

Eigen::Isometry3d AssumedPose(const CameraModel& camera, const cv::Mat1f& depth) {
  const cv::Vec3d table =
      DominantPlane(SampledPoints(camera, depth)).value_or(cv::Vec3d(0, 0, 1 / kAssumedDistance));

  const Eigen::Vector3d z_C = -Eigen::Vector3d(table.val).normalized();
  const Eigen::Vector3d y_C = z_C.cross(Eigen::Vector3d::UnitX()).normalized();
  Eigen::Matrix3d R_CW;
  R_CW << y_C.cross(z_C), y_C, z_C;
  Eigen::Isometry3d X_WC(R_CW.transpose());
  X_WC.translation().z() = 1 / cv::norm(table);
  return X_WC;
}

Search SearchAtAnyScale(const CameraModel& camera) {
  const double distance = camera.X_WC.translation().z();
  const double view_width = distance * std::max(camera.width, camera.height) / camera.fx;
  Search search;
  search.max_height = distance / 4;
  search.min_radius = view_width / 50;
  search.max_radius = view_width / 2;
  search.min_width = 0.8 * search.min_radius;
  return search;
}

}  // namespace tandem::vision
