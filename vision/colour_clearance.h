#pragma once

#include "vision/camera.h"

namespace tandem::vision {

/// IsClear, for a frame without depth.
[[nodiscard]] bool LooksClear(const Frame& frame, const Eigen::Vector3d& p_WS, double radius);

}  // namespace tandem::vision
