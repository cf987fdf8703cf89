#pragma once

#include "vision/detector.h"

namespace tandem::vision {

/// An ordinary lens, for an image that came without a camera.
[[nodiscard]] CameraModel AssumedLens(const cv::Size& size);

/// A plausible X_WC, with world x to the right of the image and y up it. The camera looks straight
/// down from a metre, unless `depth` shows where the table is. `depth` may be empty.
[[nodiscard]] Eigen::Isometry3d AssumedPose(const CameraModel& camera, const cv::Mat1f& depth);

/// A search for a frame whose camera is assumed. Its scale is a guess, so a piece may be anything
/// from a twenty-fifth of the image across to all of it.
[[nodiscard]] Search SearchAtAnyScale(const CameraModel& camera);

}  // namespace tandem::vision
