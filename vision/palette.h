#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <Eigen/Core>

// The names of colours. Red, green and blue each run from 0 to 1.
namespace tandem::vision {

struct NamedColour {
  std::string_view name;
  std::array<double, 3> rgb;
};

/// The first few are greys, and the rest go round the wheel.
inline constexpr auto kPalette = std::to_array<NamedColour>({
    {"black", {0.1, 0.1, 0.1}},
    {"grey", {0.5, 0.5, 0.5}},
    {"white", {0.95, 0.95, 0.95}},
    {"red", {0.88, 0.12, 0.12}},
    {"orange", {0.95, 0.5, 0.05}},
    {"yellow", {0.92, 0.85, 0.1}},
    {"green", {0.15, 0.7, 0.2}},
    {"cyan", {0.1, 0.78, 0.8}},
    {"blue", {0.15, 0.25, 0.9}},
    {"purple", {0.65, 0.15, 0.8}},
});

/// In radians from red, toward green.
[[nodiscard]] inline double HueOf(const Eigen::Vector3d& rgb) {
  return std::atan2(std::sqrt(3.0) * (rgb.y() - rgb.z()), 2 * rgb.x() - rgb.y() - rgb.z());
}

/// From 0 for a grey to 1.
[[nodiscard]] inline double SaturationOf(const Eigen::Vector3d& rgb) {
  return rgb.maxCoeff() > 0 ? 1 - rgb.minCoeff() / rgb.maxCoeff() : 0;
}

/// The nearest of the palette: by hue, which light and shade leave alone, or if it has none by
/// brightness.
[[nodiscard]] inline std::string_view NameOfColour(const Eigen::Vector3d& rgb) {
  constexpr int kGreys = 3;
  const bool is_grey = SaturationOf(rgb) < 0.25 || rgb.maxCoeff() < 0.2;
  const auto distance = [&](const NamedColour& named) {
    const Eigen::Vector3d other(named.rgb.data());
    return is_grey ? std::abs(other.mean() - rgb.mean()) : -std::cos(HueOf(other) - HueOf(rgb));
  };
  const auto* hues = kPalette.begin() + kGreys;
  return std::ranges::min_element(is_grey ? kPalette.begin() : hues,
                                  is_grey ? hues : kPalette.end(), {}, distance)
      ->name;
}

}  // namespace tandem::vision
