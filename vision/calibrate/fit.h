#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/calibrate/board.h"
#include "vision/calibration.h"

// Both fits hold back every fourth view to measure `error` on, drop views that disagree with the
// rest, and leave k3 at zero. They throw std::runtime_error, with what to do, if the views are too
// few, too much alike or at odds, and std::invalid_argument if one does not suit the board.
namespace tandem::vision {

/// The fewest views that either fit accepts. Twice as many are advisable.
inline constexpr int kFewestViews = 10;

/// One sight of the board.
struct View {
  std::vector<Eigen::Vector2d> corners;  ///< As FindBoard gives them, in the uncorrected image.
  Eigen::Isometry3d X_WT = Eigen::Isometry3d::Identity();  ///< The tool that carries the board.
};

/// The lens, from a board held by hand at several tilts. `X_WT` is not read.
[[nodiscard]] Calibration FitIntrinsics(std::span<const View> views, const Board& board, int width,
                                        int height);

/// The pose of a fixed camera, and its lens unless `intrinsics` gives it, from a board that is
/// fixed to an arm's tool at an unknown offset. The tool must tilt about two axes between views.
/// It serves a camera that rides on an arm as well, with its mount as W and the table as T.
[[nodiscard]] Calibration FitToArm(std::span<const View> views, const Board& board, int width,
                                   int height, const std::optional<Calibration>& intrinsics);

}  // namespace tandem::vision
