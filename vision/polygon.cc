#include "vision/polygon.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace tandem::vision {
namespace {

// OpenCV takes areas under 1e-7 for zero, which in square metres is too coarse.
constexpr double kMagnification = 1000;

cv::Point2f ForOpenCv(const Eigen::Vector2d& point) {
  return cv::Point2d(point.x(), point.y()) * kMagnification;
}

std::vector<cv::Point2f> ForOpenCv(const Polygon& polygon) {
  std::vector<cv::Point2f> corners;
  corners.reserve(polygon.size());
  for (const Eigen::Vector2d& corner : polygon) corners.push_back(ForOpenCv(corner));
  return corners;
}

}  // namespace

Moments MomentsOf(const Polygon& polygon) {
  const cv::Moments m = cv::moments(ForOpenCv(polygon));
  if (m.m00 == 0) return {};
  Moments moments{.area = m.m00 / (kMagnification * kMagnification),
                  .centroid = Eigen::Vector2d(m.m10, m.m01) / (m.m00 * kMagnification),
                  .long_axis = std::atan2(2 * m.mu11, m.mu20 - m.mu02) / 2};
  for (const Eigen::Vector2d& corner : polygon) {
    moments.radius = std::max(moments.radius, (corner - moments.centroid).norm());
  }
  return moments;
}

bool Contains(const Polygon& polygon, const Eigen::Vector2d& point) {
  return cv::pointPolygonTest(ForOpenCv(polygon), ForOpenCv(point), /*measureDist=*/false) >= 0;
}

Polygon ConvexHull(const std::vector<Eigen::Vector2d>& points) {
  std::vector<int> indices;
  cv::convexHull(ForOpenCv(points), indices);
  Polygon hull;
  for (const int i : indices) hull.push_back(points[i]);
  return hull;
}

}  // namespace tandem::vision
