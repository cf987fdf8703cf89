#pragma once

#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/calibrate/board.h"

namespace tandem::vision {

/// The pixels of the board's inner corners, in the order of Board::Corners however it is turned.
/// Empty unless all of them show. Squares should be 12 pixels wide or more.
[[nodiscard]] std::optional<std::vector<Eigen::Vector2d>> FindBoard(const cv::Mat3b& image,
                                                                    const Board& board);

}  // namespace tandem::vision
