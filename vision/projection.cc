#include "vision/projection.h"

#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

namespace tandem::vision {
namespace {

double DepthOf(const CameraModel& camera, const Eigen::Vector3d& p_WP) {
  return camera.X_WC.linear().col(2).dot(p_WP - camera.X_WC.translation());
}

}  // namespace

void RequireCameraSize(const CameraModel& camera, const cv::Size& size) {
  if (size == cv::Size(camera.width, camera.height)) return;
  throw std::invalid_argument(fmt::format("the image is {}x{}, but its camera is {}x{}", size.width,
                                          size.height, camera.width, camera.height));
}

Eigen::Vector3d PointAtHeight(const CameraModel& camera, const Eigen::Vector2d& pixel, double z) {
  const Eigen::Vector3d p_WC = camera.X_WC.translation();
  const Eigen::Vector3d ray_W = camera.X_WC.linear() * camera.RayThrough(pixel);
  return p_WC + (z - p_WC.z()) / ray_W.z() * ray_W;
}

Eigen::Vector3d PointAtDepth(const CameraModel& camera, const Eigen::Vector2d& pixel,
                             double depth) {
  return camera.X_WC * (depth * camera.RayThrough(pixel));
}

double PixelSizeAt(const CameraModel& camera, const Eigen::Vector3d& p_WP) {
  return DepthOf(camera, p_WP) / std::sqrt(camera.fx * camera.fy);
}

cv::Rect WindowOn(const CameraModel& camera, const Eigen::AlignedBox3d& box_W) {
  constexpr int kCorners = 8;
  Eigen::AlignedBox2d seen;
  for (int i = 0; i < kCorners; ++i) {
    const Eigen::Vector3d p_WQ = box_W.corner(static_cast<Eigen::AlignedBox3d::CornerType>(i));
    // A box that reaches behind the camera may appear anywhere.
    if (DepthOf(camera, p_WQ) <= 0) return {0, 0, camera.width, camera.height};
    seen.extend(camera.Project(p_WQ));
  }
  seen.clamp({Eigen::Vector2d::Zero(), Eigen::Vector2d(camera.width - 1, camera.height - 1)});
  if (seen.isEmpty()) return {};
  return {cv::Point(cvFloor(seen.min().x()), cvFloor(seen.min().y())),
          cv::Point(cvCeil(seen.max().x()) + 1, cvCeil(seen.max().y()) + 1)};
}

}  // namespace tandem::vision
