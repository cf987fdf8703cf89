#pragma once

#include <Eigen/Geometry>

namespace tandem::vision {

/// A pinhole camera and where it stands. Pixel centres are at integers.
/// W is the world, z up. C is the optical frame: x right, y down, z forward.
struct CameraModel {
  int width = 0;
  int height = 0;
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  Eigen::Isometry3d X_WC = Eigen::Isometry3d::Identity();

  /// The pixel at which a point in front of the camera appears.
  [[nodiscard]] Eigen::Vector2d Project(const Eigen::Vector3d& p_WP) const {
    const Eigen::Vector3d p_CP = X_WC.inverse() * p_WP;
    return {fx * p_CP.x() / p_CP.z() + cx, fy * p_CP.y() / p_CP.z() + cy};
  }

  /// The direction through a pixel, in C, scaled to a depth of one metre.
  [[nodiscard]] Eigen::Vector3d RayThrough(const Eigen::Vector2d& pixel) const {
    return {(pixel.x() - cx) / fx, (pixel.y() - cy) / fy, 1};
  }
};

}  // namespace tandem::vision
