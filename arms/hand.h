#pragma once

#include <numbers>

#include <Eigen/Geometry>

// The Franka Hand, a parallel gripper. Its frame H is at the tool's tip, with z along the tool and
// the fingers sliding along y. Its width is the gap between the fingers. Units are SI.
namespace tandem::arms::hand {

inline constexpr double kOpening = 0.08;  ///< The greatest width.
inline constexpr double kSpeed = 0.1;     ///< The fastest that the width changes.

inline constexpr double kFingerBreadth = 0.02;     ///< Along x.
inline constexpr double kFingerThickness = 0.014;  ///< Along y.
/// From the tool's axis to the back of an open finger.
inline constexpr double kReach = kOpening / 2 + kFingerThickness;

inline constexpr double kBodyBreadth = 0.063;  ///< Along x.
inline constexpr double kBodyLength = 0.204;   ///< Along y.
inline constexpr double kBodyDepth = 0.066;    ///< From the flange to where the fingers start.

/// It is bolted on an eighth of a turn from the flange's axes.
[[nodiscard]] inline Eigen::Isometry3d X_TH() {
  return Eigen::Isometry3d(Eigen::AngleAxisd(-std::numbers::pi / 4, Eigen::Vector3d::UnitZ()));
}

/// How far along y the middle of a finger is. `side` is 1 or -1.
[[nodiscard]] constexpr double FingerAt(double width, int side) {
  return side * (width + kFingerThickness) / 2;
}

}  // namespace tandem::arms::hand
