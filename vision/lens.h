#pragma once

#include <cstdint>

#include "vision/calibration.h"
#include "vision/camera.h"

namespace tandem::vision {

/// Turns what a real lens gives into what its calibration's pinhole would.
/// Any number of threads may use one at once.
class Rectifier {
 public:
  explicit Rectifier(const Calibration& calibration);

  /// Corrects each image that `raw` has; what the lens did not see is black, with no depth.
  /// `raw.camera` is not read. Without distortion, the result shares its images with `raw`.
  /// @throws std::runtime_error if an image is not of the calibration's size.
  [[nodiscard]] Frame operator()(const Frame& raw) const;

 private:
  CameraModel camera_;
  cv::Mat2f sources_;  // Where each pixel is in the raw image. Empty without distortion.
};

/// Gives a simulated camera's frames the flaws of a real one.
/// Any number of threads may use one at once.
class Degrader {
 public:
  /// @throws std::invalid_argument if the noise is negative or the share of holes not from 0 to 1.
  Degrader(const CameraModel& camera, const Flaws& flaws);

  /// The same frame and seed give the same result. The pixels of `ideal` are never written to.
  /// Where the lens sees more than `ideal` shows, the border is repeated.
  /// @throws std::runtime_error if an image is not of the camera's size.
  [[nodiscard]] Frame operator()(Frame ideal, std::uint64_t seed) const;

 private:
  cv::Size size_;
  Flaws flaws_;
  cv::Mat2f sources_;  // Where each pixel is in the ideal image. Empty without distortion.
};

}  // namespace tandem::vision
