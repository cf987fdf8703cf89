#pragma once

#include <vector>

#include "vision/detector.h"
#include "vision/patch.h"

namespace tandem::vision {

/// The patches of even colour within `window`, all taken to be at the assumed height.
/// No one threshold suits both a black piece and a noisy image, so several are tried: a face may
/// be given more than once, and so may the sides of a piece.
[[nodiscard]] std::vector<Patch> FindColourPatches(const Frame& frame, const cv::Rect& window,
                                                   const Search& search);

}  // namespace tandem::vision
