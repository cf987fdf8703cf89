#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "vision/polygon.h"
#include "vision/shape.h"

// The geometry of outlines that need not be convex. None of it calls OpenCV, so a program that only
// reads a cell need not load that.
namespace tandem::vision {

/// Positive if the corners run anticlockwise.
[[nodiscard]] double SignedArea(std::span<const Eigen::Vector2d> outline);
[[nodiscard]] Eigen::Vector2d CentroidOf(const Polygon& outline);
[[nodiscard]] bool CrossesItself(const Polygon& outline);
/// Of an anticlockwise outline.
[[nodiscard]] bool IsConvex(std::span<const Eigen::Vector2d> outline);

/// From `point` to the nearest side: positive inside, and negative outside.
[[nodiscard]] double DepthIn(const Polygon& outline, const Eigen::Vector2d& point);
/// Nearly the point that is furthest inside.
[[nodiscard]] Eigen::Vector2d DeepestPointIn(const Polygon& outline);

/// Triangles, as indices of the corners of an anticlockwise outline. One that crosses itself may be
/// left partly uncovered.
[[nodiscard]] std::vector<std::array<int, 3>> Triangulate(std::span<const Eigen::Vector2d> outline);
/// The same, with neighbours joined for as long as they stay convex.
[[nodiscard]] std::vector<Polygon> ConvexPartsOf(const Polygon& outline);

/// Without the corners that stand out by less than `tolerance`, and with no more than `most`.
[[nodiscard]] Polygon Simplified(Polygon outline, double tolerance, std::size_t most);

/// The shape of `outline`, which has some area and may run either way. It finds the symmetry.
[[nodiscard]] Shape ShapeFrom(std::string name, Polygon outline);
/// Whether a detector could take one for the other, at any size and turn.
[[nodiscard]] bool AreAlike(const Shape& one, const Shape& other);

}  // namespace tandem::vision
