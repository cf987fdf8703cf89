#include "vision/depth_holes.h"

#include <cmath>
#include <limits>
#include <vector>

#include <opencv2/core.hpp>

#include "vision/mask.h"

namespace tandem::vision {
namespace {

/// The depth of the neighbour that is nearest in colour and place; 0 if none is within `limit`.
float DepthOfLikeNeighbour(const cv::Mat1f& depth, const cv::Mat3b& colour, cv::Point hole,
                           double limit) {
  constexpr int kReach = 2;
  constexpr double kLevelsPerPixel = 3;
  const cv::Rect near = cv::Rect(hole.x - kReach, hole.y - kReach, 2 * kReach + 1, 2 * kReach + 1) &
                        cv::Rect({}, depth.size());
  float best = 0;
  for (int v = near.y; v < near.br().y; ++v) {
    for (int u = near.x; u < near.br().x; ++u) {
      if (depth(v, u) == 0) continue;
      const double gap = cv::norm(cv::Vec3f(colour(v, u)) - cv::Vec3f(colour(hole))) +
                         kLevelsPerPixel * cv::norm(cv::Point(u, v) - hole);
      if (gap < limit) {
        limit = gap;
        best = depth(v, u);
      }
    }
  }
  return best;
}

}  // namespace

cv::Mat1f DepthWithHolesFilled(const Frame& frame, const cv::Rect& window) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  constexpr int kWidestHolePx = 12;
  const cv::Mat1f given = frame.depth(window);
  const cv::Mat1b known = (given > 0) & (given < std::numeric_limits<float>::max());
  if (cv::countNonZero(known) == window.area()) return given;

  cv::Mat1f depth = cv::Mat1f::zeros(window.size());
  given.copyTo(depth, known);
  std::vector<cv::Point> holes;
  cv::findNonZero(Grown(known, kWidestHolePx / 2) & ~known, holes);
  const cv::Mat3b colour = frame.colour.size() == frame.depth.size()
                               ? frame.colour(window)
                               : cv::Mat3b(window.size(), cv::Vec3b());
  // Close matches go first, so that a face fills its share of a hole before the table gets there.
  for (const double limit : {15.0, 15.0, 15.0, 30.0, 30.0, 60.0, kAny, kAny}) {
    const cv::Mat1f before = depth.clone();
    for (const cv::Point& hole : holes) {
      depth(hole) = DepthOfLikeNeighbour(before, colour, hole, limit);
    }
    std::erase_if(holes, [&](const cv::Point& hole) { return depth(hole) > 0; });
  }
  return depth;
}

}  // namespace tandem::vision
