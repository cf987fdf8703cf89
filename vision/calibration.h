#pragma once

#include <array>
#include <optional>

#include "vision/camera_model.h"

namespace tandem::vision {

/// k1, k2, p1, p2 and k3 of the Brown-Conrady lens model, which ROS calls `plumb_bob`.
using Distortion = std::array<double, 5>;

/// What is known about a real camera.
struct Calibration {
  CameraModel camera;  ///< The pinhole that is left once the distortion is corrected.
  Distortion distortion{};
  bool has_pose = false;        ///< Whether `camera.X_WC` was measured.
  std::optional<double> error;  ///< Metres, root mean square, on points not used for the fit.
  bool is_on_arm = false;       ///< Whether that pose is in the frame of the link that it rides on.
};

/// How a simulated camera falls short of an ideal one.
struct Flaws {
  Distortion distortion{};
  double noise = 0;        ///< The standard deviation in each channel, in grey levels.
  double depth_holes = 0;  ///< The share of pixels with no reading, in patches and along edges.
  bool has_depth = true;
};

/// The pixel to which a lens moves what a pinhole would show at `pixel`.
[[nodiscard]] inline Eigen::Vector2d Distort(const CameraModel& camera,
                                             const Distortion& distortion,
                                             const Eigen::Vector2d& pixel) {
  const auto [k1, k2, p1, p2, k3] = distortion;
  const double x = (pixel.x() - camera.cx) / camera.fx;
  const double y = (pixel.y() - camera.cy) / camera.fy;
  const double r2 = x * x + y * y;
  const double radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  return {camera.cx + camera.fx * (x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)),
          camera.cy + camera.fy * (y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y))};
}

/// The inverse of Distort. Empty where the model folds back on itself, so that no ray gets there.
[[nodiscard]] inline std::optional<Eigen::Vector2d> Undistort(const CameraModel& camera,
                                                              const Distortion& distortion,
                                                              const Eigen::Vector2d& raw) {
  constexpr int kMaxSteps = 100;
  constexpr double kTolerancePx = 1e-4;
  Eigen::Vector2d pixel = raw;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Eigen::Vector2d miss = raw - Distort(camera, distortion, pixel);
    if (miss.norm() < kTolerancePx) return pixel;
    pixel += miss;
  }
  return std::nullopt;
}

}  // namespace tandem::vision
