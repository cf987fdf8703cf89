#pragma once

#include <array>
#include <optional>
#include <vector>

#include <Eigen/Core>

#include "arms/geometry.h"

namespace tandem::arms {

struct TriangleMesh {
  std::vector<Eigen::Vector3f> vertices;
  std::vector<std::array<int, 3>> triangles;  ///< Anticlockwise, seen from outside.
};

/// What a mesh file has of one material.
struct MeshPart {
  TriangleMesh mesh;
  std::optional<Eigen::Vector3d> colour;  ///< Red, green and blue, from 0 to 1.
};

/// Adds `part` to `whole`, stretched by `scale` along each axis.
void Append(const TriangleMesh& part, const Eigen::Vector3d& scale, TriangleMesh& whole);

/// The same surface with its detail merged away, until it has no more than that many triangles.
[[nodiscard]] TriangleMesh Coarsened(const TriangleMesh& mesh, std::size_t most_triangles);

/// A few capsules that together enclose the surface. None for a mesh with no triangle.
[[nodiscard]] std::vector<Capsule> CapsulesAround(const TriangleMesh& mesh);

}  // namespace tandem::arms
