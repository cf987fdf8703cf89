#include "vision/calibrate/board.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

namespace tandem::vision {
namespace {

constexpr double kMillimetresPerMetre = 1000;

std::string SvgRectangle(const Eigen::AlignedBox2d& box, std::string_view fill) {
  const Eigen::Vector2d corner_mm = kMillimetresPerMetre * box.min();
  const Eigen::Vector2d size_mm = kMillimetresPerMetre * box.sizes();
  return fmt::format(R"(  <rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}"/>)"
                     "\n",
                     corner_mm.x(), corner_mm.y(), size_mm.x(), size_mm.y(), fill);
}

}  // namespace

void RequireUsable(const Board& board) {
  constexpr int kFewest = 3;
  constexpr int kMost = 50;
  const auto [fewer, more] = std::minmax(board.columns, board.rows);
  if (fewer < kFewest || more > kMost || (fewer + more) % 2 == 0) {
    throw std::invalid_argument(
        fmt::format("a board needs an odd and an even count of inner corners, each from {} to {}, "
                    "such as 7x4; not {}x{}",
                    kFewest, kMost, board.columns, board.rows));
  }
  if (!(board.square > 0) || std::isinf(board.square)) {
    throw std::invalid_argument(
        fmt::format("a board's square needs a size above zero, not {} m", board.square));
  }
}

std::string ToSvg(const Board& board) {
  RequireUsable(board);
  const Eigen::Vector2d corner_mm = kMillimetresPerMetre * board.Sheet().min();
  const Eigen::Vector2d size_mm = kMillimetresPerMetre * board.Sheet().sizes();
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{2:g}mm" height="{3:g}mm" )"
      R"(viewBox="{0:g} {1:g} {2:g} {3:g}">)"
      "\n  <title>{4}x{5} inner corners. Print at 100%: a square must measure {6:g} mm.</title>\n",
      corner_mm.x(), corner_mm.y(), size_mm.x(), size_mm.y(), board.columns, board.rows,
      kMillimetresPerMetre * board.square);
  svg += SvgRectangle(board.Sheet(), "white");
  for (const Eigen::AlignedBox2d& dark : board.DarkSquares()) svg += SvgRectangle(dark, "black");
  return svg + "</svg>\n";
}

}  // namespace tandem::vision
