#include "vision/calibrate/find_board.h"

#include <algorithm>
#include <limits>

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace tandem::vision {
namespace {

/// Corners by their row and column on the board.
using CornerGrid = cv::Mat_<cv::Point2f>;

double NarrowestSquare(const CornerGrid& grid) {
  double narrowest = std::numeric_limits<double>::infinity();
  for (int row = 1; row < grid.rows; ++row) {
    for (int col = 1; col < grid.cols; ++col) {
      narrowest = std::min({narrowest, cv::norm(grid(row, col) - grid(row - 1, col)),
                            cv::norm(grid(row, col) - grid(row, col - 1))});
    }
  }
  return narrowest;
}

/// Puts the grid in the board's own order: seen from the front, and starting at a dark square.
void Orient(const cv::Mat1b& grey, CornerGrid& grid) {
  const cv::Point2f along = grid(0, grid.cols - 1) - grid(0, 0);
  const cv::Point2f down = grid(grid.rows - 1, 0) - grid(0, 0);
  if (along.cross(down) < 0) cv::flip(grid, grid, 0);

  int even_over_odd = 0;
  for (int row = 1; row < grid.rows; ++row) {
    for (int col = 1; col < grid.cols; ++col) {
      const int light = grey(cv::Point((grid(row, col) + grid(row - 1, col - 1)) / 2));
      even_over_odd += (row + col) % 2 == 0 ? light : -light;
    }
  }
  if (even_over_odd > 0) cv::flip(grid, grid, -1);
}

void Refine(const cv::Mat1b& grey, double square_px, std::vector<cv::Point2f>& corners) {
  // Jagged edges have gradients that point the wrong way until they are smoothed.
  constexpr double kSmoothingPx = 1.2;
  constexpr double kReachInSquares = 0.5;
  constexpr int kMaxReachPx = 15;
  cv::Mat1f smooth;
  grey.convertTo(smooth, CV_32F);
  cv::GaussianBlur(smooth, smooth, {}, kSmoothingPx);
  const int reach = std::clamp(cvFloor(kReachInSquares * square_px), 2, kMaxReachPx);
  cv::cornerSubPix(smooth, corners, {reach, reach}, {-1, -1},
                   {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 50, 1e-3});
}

/// Whether each corner is in line with its neighbours, unlike one that was taken from the clutter.
bool IsRegular(const CornerGrid& grid, double square_px) {
  constexpr double kMaxBendInSquares = 0.2;
  const auto rows_are_even = [&](const CornerGrid& lines) {
    const cv::Mat bends = lines.colRange(0, lines.cols - 2) + lines.colRange(2, lines.cols) -
                          2 * lines.colRange(1, lines.cols - 1);
    return cv::norm(bends, cv::NORM_INF) < kMaxBendInSquares * square_px;
  };
  return rows_are_even(grid) && rows_are_even(grid.t());
}

}  // namespace

std::optional<std::vector<Eigen::Vector2d>> FindBoard(const cv::Mat3b& image, const Board& board) {
  RequireUsable(board);
  constexpr int kSmallestImagePx = 40;
  if (std::min(image.rows, image.cols) < kSmallestImagePx) return std::nullopt;
  cv::Mat1b grey;
  cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
  const cv::Size size(board.columns, board.rows);

  // The first method is the quicker, and the second copes better with small squares and noise.
  for (const bool quick : {true, false}) {
    std::vector<cv::Point2f> corners;
    const bool found =
        quick ? cv::findChessboardCorners(grey, size, corners,
                                          cv::CALIB_CB_ADAPTIVE_THRESH | cv::CALIB_CB_FAST_CHECK)
              : cv::findChessboardCornersSB(grey, size, corners, cv::CALIB_CB_EXHAUSTIVE);
    if (!found) continue;
    CornerGrid grid(board.rows, board.columns, corners.data());
    const double square_px = NarrowestSquare(grid);
    Refine(grey, square_px, corners);
    if (!IsRegular(grid, square_px)) continue;
    Orient(grey, grid);
    std::vector<Eigen::Vector2d> pixels;
    for (const cv::Point2f& corner : corners) pixels.emplace_back(corner.x, corner.y);
    return pixels;
  }
  return std::nullopt;
}

}  // namespace tandem::vision
