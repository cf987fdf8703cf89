#include "vision/neck.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace tandem::vision {
namespace {

struct Notch {
  double depth_px = 0;
  int index = 0;
};

/// The deepest point of the edge under each side of its convex hull, the deepest of all first.
std::vector<Notch> NotchesOf(const std::vector<EdgePoint>& edge) {
  std::vector<cv::Point2f> points;
  for (const EdgePoint& point : edge) points.emplace_back(point.pixel.x(), point.pixel.y());
  std::vector<int> hull;
  cv::convexHull(points, hull);
  std::ranges::sort(hull);
  const int count = static_cast<int>(points.size());
  std::vector<Notch> notches;
  for (std::size_t side = 0; side < hull.size(); ++side) {
    const int from = hull[side];
    const int to = hull[(side + 1) % hull.size()];
    const cv::Point2f along = points[to] - points[from];
    Notch& notch = notches.emplace_back();
    for (int i = from; i != to; i = (i + 1) % count) {
      const double depth = std::abs(along.cross(points[i] - points[from])) / cv::norm(along);
      if (depth > notch.depth_px) notch = {depth, i};
    }
  }
  std::ranges::sort(notches, std::greater(), &Notch::depth_px);
  return notches;
}

Patch PartBetween(const Patch& whole, int from, int to) {
  Patch part = whole;
  part.inferred = true;
  part.guess = true;
  part.edge.clear();
  for (int i = from; i != to; i = (i + 1) % static_cast<int>(whole.edge.size())) {
    part.edge.push_back(whole.edge[i]);
  }
  const Eigen::Vector2d cut = whole.edge[from].pixel - whole.edge[to].pixel;
  for (int step = 0; step < cut.norm(); ++step) {
    part.edge.push_back({whole.edge[to].pixel + step * cut.normalized(), /*hidden=*/true});
  }
  return part;
}

}  // namespace

std::vector<Patch> PartAtNeck(const Patch& patch) {
  constexpr double kLeastDepthPerWidth = 0.15;
  const std::vector<Notch> notches = NotchesOf(patch.edge);
  const double least_depth_px = std::max(1.0, kLeastDepthPerWidth * patch.width_px);
  if (notches.size() < 2 || notches[1].depth_px < least_depth_px) return {};
  return {PartBetween(patch, notches[0].index, notches[1].index),
          PartBetween(patch, notches[1].index, notches[0].index)};
}

}  // namespace tandem::vision
