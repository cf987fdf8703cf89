#pragma once

#include <algorithm>

#include <opencv2/core.hpp>

namespace tandem::vision {

/// How far in colour (BGR, 0 to 255) a surface may stray from a shade of itself.
inline constexpr double kMaxTint = 14;

/// Whether `colour` could be `surface` under from `least` to `most` times the light. The defaults
/// take in shadows, knots and grain.
[[nodiscard]] inline bool IsShadeOf(const cv::Vec3f& surface, const cv::Vec3f& colour,
                                    double least = 0.4, double most = 1.3) {
  const double light = colour.dot(surface) / std::max(surface.dot(surface), 1.0F);
  return cv::norm(colour - std::clamp(light, least, most) * surface) < kMaxTint;
}

}  // namespace tandem::vision
