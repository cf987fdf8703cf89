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
  double stretch = 1;
  double misfit = 0;  ///< The root mean square distance from the edge to the outline.
};

/// Whether it has a long axis, along which a fit may stretch it: not all oblongs are alike.
[[nodiscard]] inline bool Stretches(const Shape& shape) {
  return shape.symmetry == 1 || shape.symmetry == 2;
}

/// Moves, turns and scales `shape` to fit `edge`, starting from the moments of the face.
/// `edge` may have gaps, and must not be empty. One that stretches does so along x, by up to a
/// third.
[[nodiscard]] ShapeFit FitShape(const Shape& shape, const std::vector<Eigen::Vector2d>& edge,
                                const Moments& face);

}  // namespace tandem::vision
