#include "vision/tracing.h"

#include <algorithm>

#include "vision/outline.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

using Line = Eigen::Hyperplane<double, 2>;

// By least squares, through those of `edge` that lie along the side and away from its ends.
Line FitSide(const Eigen::Vector2d& from, const Eigen::Vector2d& to, const Polygon& edge,
             double pixel) {
  const Line rough = Line::Through(from, to);
  const Eigen::Vector2d along = (to - from).normalized();
  Eigen::Matrix2d normal_equations = Eigen::Matrix2d::Zero();
  Eigen::Vector2d pull = Eigen::Vector2d::Zero();
  for (const Eigen::Vector2d& p : edge) {
    const double s = along.dot(p - from);
    if (s < pixel || s > (to - from).norm() - pixel || rough.absDistance(p) > 1.5 * pixel) continue;
    normal_equations += Eigen::Vector2d(1, s) * Eigen::RowVector2d(1, s);
    pull += Eigen::Vector2d(1, s) * rough.signedDistance(p);
  }
  constexpr int kFewestPoints = 4;
  if (normal_equations(0, 0) < kFewestPoints) return rough;
  const Eigen::Vector2d offset_and_slope = normal_equations.inverse() * pull;
  return Line::Through(
      from + offset_and_slope[0] * rough.normal(),
      to + offset_and_slope.dot(Eigen::Vector2d(1, (to - from).norm())) * rough.normal());
}

}  // namespace

Polygon TraceOutline(const Detection& piece, const CameraModel& camera) {
  constexpr std::size_t kMostCorners = 32;
  constexpr double kFurthestCorrection =
      2.5;  // Pixels. Sides that are nearly in line meet far off.
  const double pixel = PixelSizeAt(camera, piece.p_WP);
  Polygon edge;
  for (const Eigen::Vector2d& at : piece.contour) {
    edge.emplace_back(PointAtHeight(camera, at, piece.p_WP.z()).head<2>());
  }
  const Polygon rough = Simplified(edge, std::max(1.2 * pixel, 0.015 * piece.radius), kMostCorners);
  const std::size_t count = rough.size();
  Polygon corners;
  for (std::size_t i = 0; i < count; ++i) {
    const Line before = FitSide(rough[(i + count - 1) % count], rough[i], edge, pixel);
    const Line after = FitSide(rough[i], rough[(i + 1) % count], edge, pixel);
    const Eigen::Vector2d meeting = before.intersection(after);
    const bool is_near = (meeting - rough[i]).norm() < kFurthestCorrection * pixel;
    corners.push_back(is_near ? meeting
                              : (before.projection(rough[i]) + after.projection(rough[i])) / 2);
  }
  if (CrossesItself(corners)) corners = rough;
  if (SignedArea(corners) < 0) std::ranges::reverse(corners);
  const Eigen::Vector2d centroid = CentroidOf(corners);
  for (Eigen::Vector2d& corner : corners) corner -= centroid;
  return corners;
}

}  // namespace tandem::vision
