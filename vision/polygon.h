#pragma once

#include <vector>

#include <Eigen/Core>

namespace tandem::vision {

/// Corners in order, either way round.
using Polygon = std::vector<Eigen::Vector2d>;

/// What the moments of a polygon say about it. All zero if it has no area.
struct Moments {
  double area = 0;
  Eigen::Vector2d centroid = Eigen::Vector2d::Zero();
  double long_axis = 0;  ///< The angle from x, within a quarter turn.
  double radius = 0;     ///< From the centroid to the farthest corner.
};

[[nodiscard]] Moments MomentsOf(const Polygon& polygon);

[[nodiscard]] bool Contains(const Polygon& polygon, const Eigen::Vector2d& point);

/// The smallest convex polygon around `points`.
[[nodiscard]] Polygon ConvexHull(const std::vector<Eigen::Vector2d>& points);

}  // namespace tandem::vision
