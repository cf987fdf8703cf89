#pragma once

#include <map>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "sim/render/scenery.h"
#include "sim/viewer/model/geometry.h"

namespace tandem::viewer {

/// What the 3D view draws, in W.
struct Layers {
  std::map<double, Geometry> tops;  ///< Of the tables, by height. Shadows fall on them.
  Geometry markings;                ///< Painted on the tops, the lowest coat first.
  Geometry casters;                 ///< Rough copies of the solids that cast shadows.
  Geometry solids;
};

/// All of a cell that never changes: tables, bins, the places' markings, and cameras.
[[nodiscard]] Layers FixturesOf(const robot::Cell& cell, const sim::Scenery& scenery);

/// The height of the table under a point, or of the first table if none is.
[[nodiscard]] double SurfaceAt(const Eigen::Vector2d& p_WQ, const robot::Cell& cell);

/// Points that a view must take in, to show all of the work.
[[nodiscard]] std::vector<Eigen::Vector3d> ExtremesOf(const robot::Cell& cell);
/// The direction about z of the side that the arms face, from which they hide the least.
[[nodiscard]] double FrontOf(const robot::Cell& cell);

[[nodiscard]] robot::Outline CircleAbout(const Eigen::Vector2d& centre, double radius);

}  // namespace tandem::viewer
