#pragma once

#include "vision/detector.h"

namespace tandem::vision {

/// The frame's colour image with each piece outlined and named, a line from its centroid along its
/// yaw, and each rejection outlined with its reason.
[[nodiscard]] cv::Mat3b Draw(const Frame& frame, const Findings& findings);

}  // namespace tandem::vision
