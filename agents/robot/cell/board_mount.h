#pragma once

#include <numbers>

#include <Eigen/Geometry>

#include "vision/calibrate/board.h"

namespace tandem::robot {

/// From the tool's axis to the middle of a calibration board.
inline constexpr double kBoardOffset = 0.21;

/// Where an arm carries a calibration board B: level with the tool's tip T, out along its x like a
/// paddle, and facing up when the tool points down. A real one need only be roughly so.
[[nodiscard]] inline Eigen::Isometry3d BoardOnTool(const vision::Board& board) {
  const Eigen::Vector2d middle = board.Sheet().center();
  return Eigen::Translation3d(kBoardOffset, 0, 0) *
         Eigen::AngleAxisd(std::numbers::pi / 2, Eigen::Vector3d::UnitZ()) *
         Eigen::Translation3d(-middle.x(), -middle.y(), 0);
}

}  // namespace tandem::robot
