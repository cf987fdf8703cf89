#pragma once

#include "vision/camera.h"

namespace tandem::vision {

/// The depth within `window`, with 0 for no reading. Holes up to about 12 pixels across are filled
/// from their rims, each pixel from a neighbour of like colour, so that edges stay in place.
[[nodiscard]] cv::Mat1f DepthWithHolesFilled(const Frame& frame, const cv::Rect& window);

}  // namespace tandem::vision
