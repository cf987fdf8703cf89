#pragma once

#include <functional>
#include <span>
#include <vector>

#include "vision/calibrate/fit.h"

// What both fits do with their views.
namespace tandem::vision {

/// The least noise that a fit assumes in a corner, however well the views agree.
inline constexpr double kCornerNoisePx = 0.2;
/// A fit that leaves the focal length more doubtful than this share of itself is refused.
inline constexpr double kMaxFocalDoubt = 0.02;

/// Where the board is in the world for a view.
using BoardPlacer = std::function<Eigen::Isometry3d(const View&)>;

struct ViewSplit {
  std::vector<View> fitted;
  std::vector<View> held_out;
};

/// Checks the input, and holds out every fourth view.
[[nodiscard]] ViewSplit SplitViews(std::span<const View> views, const Board& board, int width,
                                   int height);

/// A lens without distortion that is about as wide as most.
[[nodiscard]] Calibration OrdinaryLens(int width, int height);

/// X_CB, from this view's corners alone.
[[nodiscard]] Eigen::Isometry3d BoardInCamera(const View& view, const Board& board,
                                              const Calibration& calibration);

/// Where each corner should appear, less where it did: u and v in turn.
[[nodiscard]] Eigen::VectorXd PixelMisses(const View& view, const Board& board,
                                          const Calibration& calibration,
                                          const Eigen::Isometry3d& X_WB);

/// Removes the views that `calibration` explains far worse than it does most.
/// @throws std::runtime_error if they are many, or if it explains none.
void DropOutliers(ViewSplit& split, const Board& board, const Calibration& calibration,
                  const BoardPlacer& place);

/// The root mean square distance, on the board, from each corner to where the camera puts it.
[[nodiscard]] double ErrorOnBoard(std::span<const View> views, const Board& board,
                                  const Calibration& calibration, const BoardPlacer& place);

}  // namespace tandem::vision
