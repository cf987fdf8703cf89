#pragma once

#include <vector>

#include "vision/detector.h"
#include "vision/patch.h"

namespace tandem::vision {

/// The standard deviation of the depth's noise within `window`, in metres.
[[nodiscard]] double DepthNoiseIn(const Frame& frame, const cv::Rect& window);

/// The level faces above the surface within `window` of a frame that has depth. Each is parted from
/// its own sides, and from neighbours that stand apart or have another height.
[[nodiscard]] std::vector<Patch> FindDepthPatches(const Frame& frame, const cv::Rect& window,
                                                  const Search& search);

}  // namespace tandem::vision
