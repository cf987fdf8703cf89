#pragma once

#include "agents/robot/cell/scene.pb.h"
#include "sim/render/scenery.h"

// From what observers are told of a cell, back to things that can be drawn.
namespace tandem::sim {

/// In the piece's frame P. It is empty if the outline has fewer than three corners.
[[nodiscard]] Mesh MeshOf(const observed::Piece& piece,
                          const std::vector<robot::OwnShape>& shapes = {});
/// From the elbow to the fingertips.
[[nodiscard]] arms::Capsule CapsuleOf(const observed::Forearm& forearm);

/// X_WP. A position or a rotation that is missing counts as none.
[[nodiscard]] Eigen::Isometry3d PoseOf(const observed::PiecePose& pose);

[[nodiscard]] PosedArm PostureOf(const observed::ArmPose& pose);

/// The frame that agents were given, pixel for pixel if `scenery` has the default sectors.
/// @throws std::invalid_argument if the exposure's arms are not the scenery's.
[[nodiscard]] vision::Frame Develop(const observed::Exposure& exposure, std::size_t camera,
                                    Scenery& scenery);

}  // namespace tandem::sim
