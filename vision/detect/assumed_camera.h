#pragma once

#include "vision/detector.h"

namespace tandem::vision {

/// A plausible camera for an image that came without one: an ordinary lens, with world x to the
/// right of the image and y up it. It looks straight down from a metre, unless `depth` shows where
/// the table is. `depth` may be empty.
[[nodiscard]] CameraModel AssumedCamera(const cv::Size& size, const cv::Mat1f& depth);

/// A search for a frame whose camera is assumed. Its scale is a guess, so a piece may be anything
/// from a fortieth of the image across to most of it.
[[nodiscard]] Search SearchAtAnyScale(const CameraModel& camera);

}  // namespace tandem::vision
