#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <Eigen/Geometry>

#include "agents/robot/cell/outline.h"
#include "sim/render/mesh.h"
#include "sim/viewer/model/palette.h"

namespace tandem::viewer {

using Ray = Eigen::ParametrizedLine<double, 3>;

/// Triangles as a graphics card takes them.
struct Geometry {
  struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    std::array<std::uint8_t, 4> colour;  ///< Red, green, blue and opacity.
  };

  /// Adds `part`, which is in its own frame M.
  void Add(const Geometry& part, const Eigen::Isometry3d& X_GM = Eigen::Isometry3d::Identity());
  /// How far along `ray` the nearest triangle is, if it meets any.
  [[nodiscard]] std::optional<double> Intersect(const Ray& ray) const;

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Three a triangle, anticlockwise from outside.
};

/// Round where the mesh bends gently, and sharp at its edges.
[[nodiscard]] Geometry Shade(const sim::Mesh& mesh);

/// Each of these is level and faces up. An outline may run either way, and need not be convex.
[[nodiscard]] Geometry Fill(robot::Outline outline, double z, Colour colour, double opacity = 1);
[[nodiscard]] Geometry Trace(const robot::Outline& outline, double z, double width, Colour colour);

}  // namespace tandem::viewer
