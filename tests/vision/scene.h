#pragma once

#include <vector>

#include "vision/camera.h"
#include "vision/polygon.h"

namespace tandem::vision {

/// A convex solid with upright sides.
struct Prism {
  Polygon outline;  ///< In world x and y, anticlockwise.
  double top = 0.03;
  double bottom = 0;
  cv::Vec3b colour = {200, 60, 40};
};

struct Ball {
  Eigen::Vector3d p_WB;
  double radius = 0;
};

/// Solids on a wooden table at z = 0.
struct Scene {
  std::vector<Prism> prisms;
  std::vector<Ball> balls;

  /// Adds four walls, 8 mm thick and 40 mm high.
  void AddBin(const Eigen::Vector2d& centre, double side);
};

/// `outline` scaled by `radius`, turned by `yaw` and moved to `centre`.
[[nodiscard]] Polygon Placed(const Polygon& outline, const Eigen::Vector2d& centre, double radius,
                             double yaw = 0);

/// The outline of the built-in shape of this name.
[[nodiscard]] const Polygon& OutlineOf(std::string_view name);

/// 640x480, 1.3 m above the origin and looking straight down: 2.24 mm a pixel on the table.
[[nodiscard]] CameraModel OverheadCamera();

/// One ray through the centre of each pixel, with flat shading and exact depth.
[[nodiscard]] Frame Render(const Scene& scene, const CameraModel& camera = OverheadCamera());

/// `frame` with its colour compressed as a network camera would.
[[nodiscard]] Frame ThroughJpeg(Frame frame);

}  // namespace tandem::vision
