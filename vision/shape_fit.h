#pragma once

#include <vector>

#include "vision/polygon.h"
#include "vision/shape.h"

namespace tandem::vision {

/// A shape's outline, laid as closely as it will go on the edge of a face.
struct ShapeFit {
  Eigen::Vector2d centroid = Eigen::Vector2d::Zero();
  double yaw = 0;  ///< The smallest of the turns that the shape's symmetry makes alike.
  double radius = 0;
  double misfit = 0;  ///< The root mean square distance from the edge to the outline.
};

/// Moves, turns and scales `shape` to fit `edge`, starting from the moments of the face.
/// `edge` may have gaps, and must not be empty. A shape that has a long axis (a symmetry of 1 or 2)
/// may also be stretched along x by about a third, since not all oblongs are alike.
[[nodiscard]] ShapeFit FitShape(const Shape& shape, const std::vector<Eigen::Vector2d>& edge,
                                const Moments& face);

}  // namespace tandem::vision
