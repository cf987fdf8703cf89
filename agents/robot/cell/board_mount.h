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

/// The pose of a board that lies face up, with its middle at that point.
[[nodiscard]] inline Eigen::Isometry3d BoardOnTable(const vision::Board& board,
                                                    const Eigen::Vector3d& p_WM) {
  constexpr double kCard = 0.003;
  const Eigen::Vector2d middle = board.Sheet().center();
  return Eigen::Translation3d(p_WM + kCard * Eigen::Vector3d::UnitZ()) *
         Eigen::AngleAxisd(std::numbers::pi, Eigen::Vector3d::UnitX()) *
         Eigen::Translation3d(-middle.x(), -middle.y(), 0);
}

}  // namespace tandem::robot
