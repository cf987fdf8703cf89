#pragma once

#include <opencv2/core/types.hpp>

#include "vision/camera_model.h"

namespace tandem::vision {

/// @throws std::invalid_argument if an image of this size cannot have come from `camera`.
void RequireCameraSize(const CameraModel& camera, const cv::Size& size);

/// The point at world height `z` that appears at `pixel`. It is behind the camera if the ray leads
/// away from that height, and not finite if the ray is level.
[[nodiscard]] Eigen::Vector3d PointAtHeight(const CameraModel& camera, const Eigen::Vector2d& pixel,
                                            double z);

/// The point in the world, `depth` along the optical axis, that appears at `pixel`.
[[nodiscard]] Eigen::Vector3d PointAtDepth(const CameraModel& camera, const Eigen::Vector2d& pixel,
                                           double depth);

/// How many metres a pixel spans at a point in front of the camera.
[[nodiscard]] double PixelSizeAt(const CameraModel& camera, const Eigen::Vector3d& p_WP);

/// The part of the image in which anything inside `box_W` appears; empty if the box is out of view.
/// It is the whole image if any of the box is behind the camera.
[[nodiscard]] cv::Rect WindowOn(const CameraModel& camera, const Eigen::AlignedBox3d& box_W);

}  // namespace tandem::vision
