#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

#include "arms/kinematics.h"

namespace tandem::robot {

/// A closed outline on the floor plan, in W. It need not be convex.
using Outline = std::vector<Eigen::Vector2d>;

enum class Side : bool { kInside, kOutside };

[[nodiscard]] Eigen::AlignedBox2d BoundsOf(const Outline& outline);
/// Anticlockwise.
[[nodiscard]] Outline CornersOf(const Eigen::AlignedBox2d& area);
[[nodiscard]] inline Eigen::AlignedBox2d Grown(const Eigen::AlignedBox2d& area, double margin) {
  return {area.min().array() - margin, area.max().array() + margin};
}

[[nodiscard]] bool Contains(const Outline& outline, const Eigen::Vector2d& p_WQ);

/// How much room `capsules` have to the edge, seen from above, where they belong on `side` of it.
/// Negative if any crosses it or lies on the other side. Room beyond `enough` counts as `enough`.
[[nodiscard]] double Clearance(const Outline& outline, Side side,
                               std::span<const arms::LinkCapsule> capsules, double enough);

}  // namespace tandem::robot
