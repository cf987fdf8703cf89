#pragma once

#include <filesystem>
#include <string>

#include "vision/calibration.h"

namespace tandem::vision {

inline constexpr int kCalibrationFormat = 1;

/// Reads a calibration in the YAML of ROS, OpenCV or Tandem. Only Tandem's can hold a pose.
/// @throws std::runtime_error as `FILE:LINE: cause`, or `FILE: cause` if it cannot be read at all.
[[nodiscard]] Calibration ReadCalibration(const std::filesystem::path& path);

/// The text of Tandem's own file, which docs/cameras.md describes.
[[nodiscard]] std::string ToYaml(const Calibration& calibration);

}  // namespace tandem::vision
