#include "vision/surface.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "vision/projection.h"

namespace tandem::vision {

double MeasureSurface(const Frame& frame, const Eigen::AlignedBox2d& area_W, double z) {
  constexpr int kSamplesPerSide = 16;
  constexpr std::size_t kFewestSamples = 20;
  constexpr double kFurthestOff = 0.02;
  constexpr double kRoughness = 0.006;  // A slope and the noise, but less than any piece.
  if (frame.depth.empty()) return z;
  RequireCameraSize(frame.camera, frame.depth.size());

  std::vector<double> heights;
  for (int i = 0; i < kSamplesPerSide * kSamplesPerSide; ++i) {
    const int row = i / kSamplesPerSide;
    const Eigen::Array2d share = (Eigen::Array2d(i % kSamplesPerSide, row) + 0.5) / kSamplesPerSide;
    const Eigen::Vector2d p_WQ = area_W.min().array() + share * area_W.sizes().array();
    const Eigen::Vector2d pixel = frame.camera.Project({p_WQ.x(), p_WQ.y(), z});
    const cv::Point at(cvRound(pixel.x()), cvRound(pixel.y()));
    if (!at.inside({{}, frame.depth.size()})) continue;
    const double height = PointAtDepth(frame.camera, {at.x, at.y}, frame.depth(at)).z();
    if (std::abs(height - z) < kFurthestOff) heights.push_back(height);
  }
  if (heights.size() < kFewestSamples) return z;

  // Nothing is under the surface, so the lowest readings are of it. Their like give its middle.
  std::ranges::sort(heights);
  const auto end = std::ranges::upper_bound(heights, heights[heights.size() / 8] + kRoughness);
  return heights[(end - heights.begin()) / 2];
}

}  // namespace tandem::vision
