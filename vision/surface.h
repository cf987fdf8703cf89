#pragma once

#include "vision/camera.h"

namespace tandem::vision {

/// The height at which depth shows the surface under `area_W`, which is meant to be at `z` and may
/// be up to 20 mm off. Pieces may cover most of it. It is `z` if the frame cannot tell.
/// @throws std::invalid_argument if the depth image is not of its camera's size.
[[nodiscard]] double MeasureSurface(const Frame& frame, const Eigen::AlignedBox2d& area_W,
                                    double z);

}  // namespace tandem::vision
