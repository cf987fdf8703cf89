#include "vision/clearance.h"

#include <cmath>
#include <numbers>

#include "vision/colour_clearance.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

constexpr double kMaxRise = 0.005;
constexpr double kTallestObstacle = 0.1;  // Anything taller shows its side within this height.
constexpr int kMaxStrayPixels = 2;
constexpr double kMinSeenShare = 2.0 / 3;

/// The area of the level surface through `p_WS` that one pixel covers there.
double AreaOfPixelAt(const CameraModel& camera, const Eigen::Vector3d& p_WS) {
  const Eigen::Vector2d pixel = camera.Project(p_WS);
  const auto step = [&](const Eigen::Vector2d& offset) -> Eigen::Vector3d {
    return PointAtHeight(camera, pixel + offset, p_WS.z()) - p_WS;
  };
  return step({1, 0}).cross(step({0, 1})).norm();
}

}  // namespace

bool IsClear(const Frame& frame, const Eigen::Vector3d& p_WS, double radius) {
  if (frame.depth.empty()) return LooksClear(frame, p_WS, radius);
  RequireCameraSize(frame.camera, frame.depth.size());
  const cv::Rect window =
      WindowOn(frame.camera, {p_WS - Eigen::Vector3d(radius, radius, 0),
                              p_WS + Eigen::Vector3d(radius, radius, kTallestObstacle)});
  int raised = 0;
  int bare = 0;
  for (int v = window.y; v < window.br().y; ++v) {
    for (int u = window.x; u < window.br().x; ++u) {
      const float depth = frame.depth(v, u);
      if (!(depth > 0) || std::isinf(depth)) continue;
      const Eigen::Vector3d p_SQ_W = PointAtDepth(frame.camera, {u, v}, depth) - p_WS;
      if (p_SQ_W.head<2>().norm() > radius) continue;
      ++(p_SQ_W.z() > kMaxRise ? raised : bare);
    }
  }
  const double seen_area = bare * AreaOfPixelAt(frame.camera, p_WS);
  return raised <= kMaxStrayPixels &&
         seen_area >= kMinSeenShare * std::numbers::pi * radius * radius;
}

}  // namespace tandem::vision
