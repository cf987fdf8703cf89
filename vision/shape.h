#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <Eigen/Core>

namespace tandem::vision {

/// The name for a piece that fits no known shape.
inline constexpr std::string_view kUnknownShape = "unknown";

/// A kind of piece, as the outline of its top face.
struct Shape {
  std::string name;
  /// Corners, anticlockwise about the centroid, at a yaw of zero. The farthest is 1 from it.
  std::vector<Eigen::Vector2d> outline;
  /// How many turns about the centroid give the same outline; 0 if every turn does.
  int symmetry = 1;
};

/// Square, rectangle (2:1), circle, triangle and hexagon. At a yaw of zero, x runs along an edge of
/// the square and the long edge of the rectangle, and through a corner of the others.
[[nodiscard]] const std::vector<Shape>& BuiltInShapes();

}  // namespace tandem::vision
