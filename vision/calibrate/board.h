#pragma once

#include <string>
#include <vector>

#include <Eigen/Geometry>

namespace tandem::vision {

/// A chessboard, counted in inner corners. One count is odd and the other even, so that it does
/// not look the same upside down.
///
/// Its frame B has the first inner corner as origin. Seen from the front, x runs to the right along
/// the columns, y down along the rows, and z into the board. The top left square is dark.
struct Board {
  int columns = 7;
  int rows = 4;
  double square = 0.025;

  /// The inner corners in B, row by row.
  [[nodiscard]] std::vector<Eigen::Vector3d> Corners() const {
    std::vector<Eigen::Vector3d> p_BQ;
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < columns; ++col) p_BQ.emplace_back(col * square, row * square, 0);
    }
    return p_BQ;
  }

  /// The dark squares, in B's x and y.
  [[nodiscard]] std::vector<Eigen::AlignedBox2d> DarkSquares() const {
    std::vector<Eigen::AlignedBox2d> squares;
    for (int row = 0; row <= rows; ++row) {
      for (int col = row % 2; col <= columns; col += 2) {
        squares.emplace_back(square * Eigen::Vector2d(col - 1, row - 1),
                             square * Eigen::Vector2d(col, row));
      }
    }
    return squares;
  }

  /// The white sheet, in B's x and y: the squares, and the margin that finding them needs.
  [[nodiscard]] Eigen::AlignedBox2d Sheet() const {
    constexpr double kMarginInSquares = 0.75;
    return {square * Eigen::Vector2d::Constant(-1 - kMarginInSquares),
            square * Eigen::Vector2d(columns + kMarginInSquares, rows + kMarginInSquares)};
  }
};

/// Every function that takes a board calls this.
/// @throws std::invalid_argument unless its counts are from 3 to 50, one odd and one even, and its
/// square is of some size.
void RequireUsable(const Board& board);

/// A drawing to print at its true size. The default board fits on A4 or Letter paper.
[[nodiscard]] std::string ToSvg(const Board& board);

}  // namespace tandem::vision
