#include "vision/colours.h"

#include <algorithm>
#include <map>

#include <opencv2/imgproc.hpp>

#include "vision/outline.h"
#include "vision/palette.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

Eigen::Vector3d RgbOf(const cv::Vec3b& bgr) {
  return Eigen::Vector3d(bgr[2], bgr[1], bgr[0]) / 255;
}

// Skin of any shade has a hue between red and orange, and is neither grey nor gaudy.
bool IsSkin(const cv::Vec3b& bgr) {
  constexpr double kYellowest = 0.52;  // Radians.
  if (bgr[2] <= bgr[1] || bgr[1] < bgr[0]) return false;
  const Eigen::Vector3d rgb = RgbOf(bgr);
  return SaturationOf(rgb) > 0.2 && SaturationOf(rgb) < 0.7 && HueOf(rgb) < kYellowest;
}

}  // namespace

// Points just inside the contour vote, since the centroid may be off the piece or under a glint.
std::string ColourOf(const Detection& piece, const Frame& frame) {
  constexpr std::size_t kVoters = 12;
  if (frame.colour.empty()) return {};
  std::vector<Eigen::Vector2d> pixels = {piece.centroid};
  for (std::size_t i = 0; i < kVoters && !piece.contour.empty(); ++i) {
    const Eigen::Vector2d& edge = piece.contour[i * piece.contour.size() / kVoters];
    const Eigen::Vector2d pixel = edge + 0.3 * (piece.centroid - edge);
    if (DepthIn(piece.contour, pixel) > 1) pixels.push_back(pixel);
  }
  std::map<std::string_view, int> votes;
  for (const Eigen::Vector2d& pixel : pixels) {
    const cv::Point at(std::clamp(cvRound(pixel.x()), 0, frame.colour.cols - 1),
                       std::clamp(cvRound(pixel.y()), 0, frame.colour.rows - 1));
    ++votes[NameOfColour(RgbOf(frame.colour(at)))];
  }
  const auto count = [](const auto& entry) { return entry.second; };
  return std::string(std::ranges::max_element(votes, {}, count)->first);
}

std::vector<Eigen::Vector2d> FindHands(const Frame& frame, double surface_z, double least_area) {
  constexpr int kColumns = 160;  // A hand is large, so few pixels need be read.
  constexpr double kLeastHeight = 0.06;
  constexpr double kUsualHeight = 0.15;
  const int stride = std::max(1, frame.colour.cols / kColumns);
  const auto point_at = [&](const cv::Point& cell) {
    const cv::Point at = stride * cell;
    return frame.depth.empty() ? PointAtHeight(frame.camera, {at.x, at.y}, surface_z + kUsualHeight)
                               : PointAtDepth(frame.camera, {at.x, at.y}, frame.depth(at));
  };
  cv::Mat1b skin(frame.colour.size() / stride);
  for (int v = 0; v < skin.rows; ++v) {
    for (int u = 0; u < skin.cols; ++u) {
      skin(v, u) = IsSkin(frame.colour(stride * v, stride * u)) &&
                   point_at({u, v}).z() > surface_z + kLeastHeight;
    }
  }
  std::vector<cv::Point> cells;
  cv::findNonZero(skin, cells);
  if (cells.empty()) return {};
  cv::Mat1i patches;
  std::vector<double> areas(cv::connectedComponents(skin, patches));
  for (const cv::Point& cell : cells) {
    areas[patches(cell)] += std::pow(stride * PixelSizeAt(frame.camera, point_at(cell)), 2);
  }
  std::vector<Eigen::Vector2d> points;
  for (const cv::Point& cell : cells) {
    // A hole in the depth holds its patch together, but its point would be the camera's own.
    if (!frame.depth.empty() && frame.depth(stride * cell) == 0) continue;
    if (areas[patches(cell)] > least_area) points.emplace_back(point_at(cell).head<2>());
  }
  return points;
}

}  // namespace tandem::vision
