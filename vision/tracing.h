#pragma once

#include "vision/detector.h"
#include "vision/polygon.h"

namespace tandem::vision {

/// The corners of a piece's top face, in metres about its centroid and along the world's axes.
/// Its sides are fitted to the contour, and so are finer than a pixel.
[[nodiscard]] Polygon TraceOutline(const Detection& piece, const CameraModel& camera);

}  // namespace tandem::vision
