#pragma once

#include <complex>
#include <map>
#include <numbers>
#include <string>

// The pitch of RoboCup's 2D league. The origin is its centre, x is toward the right goal, and y
// toward the bottom. Lengths are in metres. The protocol's angles are degrees, from x toward y.
namespace soccer {

using Point = std::complex<double>;

inline constexpr double kHalfLength = 52.5;
inline constexpr double kHalfWidth = 34;
inline constexpr double kHalfGoal = 7.01;
inline constexpr double kAreaDepth = 16.5;
inline constexpr double kHalfArea = 20.16;
inline constexpr double kCircleRadius = 9.15;
inline constexpr double kDegree = std::numbers::pi / 180;

/// The flags and the goals, by their names in `see`, such as "f p r t".
[[nodiscard]] const std::map<std::string, Point>& Landmarks();

}  // namespace soccer
