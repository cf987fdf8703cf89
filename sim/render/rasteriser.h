#pragma once

#include <cstdint>

#include "sim/render/mesh.h"
#include "vision/camera.h"

// A plain z-buffer, because OpenGL's pixels change with the driver and a seed must repeat.
namespace tandem::sim {

/// Whether any of a ball may be in the picture.
[[nodiscard]] bool MayBeInView(const vision::CameraModel& camera, const Eigen::Vector3d& p_WP,
                               double radius);

/// A frame of nothing: a dark background, with no depth and the label 0.
[[nodiscard]] vision::Frame BlankFrame(const vision::CameraModel& camera);

/// Draws `mesh` into all three of the frame's images, with one sample at each pixel's centre.
void Draw(const Mesh& mesh, const Eigen::Isometry3d& X_WM, std::uint16_t label,
          vision::Frame& frame);

}  // namespace tandem::sim
