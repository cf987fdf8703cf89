#pragma once

#include <opencv2/core/mat.hpp>

#include "vision/camera_model.h"

namespace tandem::vision {

/// What a camera saw at one instant. Its images are aligned, and have the size in `camera`.
struct Frame {
  CameraModel camera;
  cv::Mat3b colour;  ///< BGR.
  cv::Mat1f depth;   ///< Metres along the optical axis, 0 where unknown. Empty without a sensor.
  cv::Mat1w labels;  ///< One anonymous number for each body. Empty unless simulated.
};

/// A source of frames, simulated or real.
class Camera {
 public:
  virtual ~Camera() = default;

  /// A frame taken now, which the caller may keep.
  [[nodiscard]] virtual Frame Capture() = 0;
};

}  // namespace tandem::vision
