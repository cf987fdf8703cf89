#pragma once

#include "vision/camera.h"

namespace tandem::vision {

/// Whether, by depth, nothing stands more than 5 mm above the surface point S within `radius` of it
/// on the floor plan. Stray pixels and small holes in the depth count for nothing.
/// What cannot be seen is not clear: the answer is false without depth, and when over a third of
/// the disc is out of view, a hole, or behind something such as an arm.
/// @throws std::invalid_argument if the depth image is not of its camera's size.
[[nodiscard]] bool IsClear(const Frame& frame, const Eigen::Vector3d& p_WS, double radius);

}  // namespace tandem::vision
