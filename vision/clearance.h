#pragma once

#include "vision/camera.h"

namespace tandem::vision {

/// Whether, by depth, nothing stands more than 5 mm above the surface point S within `radius` of it
/// on the floor plan. Stray pixels and small holes in the depth count for nothing.
/// What cannot be seen is not clear: the answer is false when over a third of the disc is out of
/// view, a hole, or behind something such as an arm.
///
/// Without depth, the whole disc must be in view and of one colour, that of the table or of a bin's
/// floor. A print or a deep shadow is then not clear; a thing of the floor's own colour is missed.
/// @throws std::invalid_argument if the image that it reads is not of its camera's size.
[[nodiscard]] bool IsClear(const Frame& frame, const Eigen::Vector3d& p_WS, double radius);

}  // namespace tandem::vision
