#pragma once

#include <array>
#include <span>
#include <vector>

#include <Eigen/Geometry>

#include "arms/model.h"

namespace tandem::sim {

/// How many sides a round shape has in a camera's frames.
inline constexpr int kCameraSectors = 14;

/// A closed surface of one colour, in its own frame M.
struct Mesh : arms::TriangleMesh {
  Eigen::Vector3f colour = Eigen::Vector3f::Ones();  ///< Red, green and blue, from 0 to 1.
};

/// An anticlockwise `outline` drawn out along z, from `-height / 2` to `height / 2`.
[[nodiscard]] Mesh Prism(std::span<const Eigen::Vector2d> outline, double height,
                         const Eigen::Vector3d& colour);
[[nodiscard]] Mesh MeshOf(const Eigen::AlignedBox3d& box, const Eigen::Vector3d& colour);
/// In the frame of the visual's link. A round shape has `sectors` sides, which is at least 4.
[[nodiscard]] Mesh MeshOf(const arms::Visual& visual, int sectors = kCameraSectors);

/// A person's forearm and hand, in W, along a capsule from the elbow to the fingertips.
[[nodiscard]] std::vector<Mesh> MeshesOfForearm(const arms::Capsule& forearm);

}  // namespace tandem::sim
