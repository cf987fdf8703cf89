#include "vision/mask.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

namespace tandem::vision {
namespace {

using PixelChain = std::vector<cv::Point>;

Blob CutOut(const cv::Mat1b& mask, const PixelChain& outline, int margin) {
  const cv::Rect box =
      (cv::boundingRect(outline) - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) &
      cv::Rect({}, mask.size());
  Blob blob{box, cv::Mat1b::zeros(box.size())};
  // A flood, not a filled outline: other blobs may lie in this one's holes.
  cv::Mat1b marked = mask(box).clone();
  constexpr int kMark = 1;
  constexpr int kConnectivity = 8;
  cv::floodFill(marked, outline.front() - box.tl(), kMark, nullptr, {}, {}, kConnectivity);
  blob.mask = marked == kMark;
  return blob;
}

Crack NextClockwise(const cv::Mat1b& mask, const Crack& crack) {
  const auto is_set = [&](cv::Point p) { return p.inside({{}, mask.size()}) && mask(p) != 0; };
  const cv::Point out = crack.outside - crack.inside;
  const cv::Point ahead(-out.y, out.x);
  if (is_set(crack.outside + ahead)) return {crack.outside + ahead, crack.outside};
  if (is_set(crack.inside + ahead)) return {crack.inside + ahead, crack.outside + ahead};
  return {crack.inside, crack.inside + ahead};
}

}  // namespace

std::vector<Blob> FindBlobs(const cv::Mat1b& mask, double min_area, double max_side, int margin) {
  std::vector<PixelChain> outlines;
  cv::findContours(mask, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Blob> blobs;
  for (const PixelChain& outline : outlines) {
    // OpenCV gives outer boundaries a negative area, and holes a positive one.
    if (-cv::contourArea(outline, /*oriented=*/true) < min_area) continue;
    const cv::Size size = cv::boundingRect(outline).size();
    if (std::max(size.width, size.height) > max_side) continue;
    blobs.push_back(CutOut(mask, outline, margin));
  }
  return blobs;
}

std::vector<Crack> TraceBoundary(const cv::Mat1b& mask) {
  std::vector<PixelChain> outlines;
  cv::findContours(mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  if (outlines.empty()) return {};
  const PixelChain& largest = *std::ranges::max_element(
      outlines, {}, [](const PixelChain& outline) { return cv::contourArea(outline); });
  const cv::Point top = std::ranges::min(largest, {}, &cv::Point::y);

  const Crack first{top, top - cv::Point(0, 1)};
  std::vector<Crack> boundary;
  Crack crack = first;
  do {
    boundary.push_back(crack);
    crack = NextClockwise(mask, crack);
  } while (crack.inside != first.inside || crack.outside != first.outside);
  return boundary;
}

cv::Point2d NormalAt(const std::vector<Crack>& boundary, size_t i) {
  constexpr size_t kReach = 3;  // Less than the four cracks around a single pixel.
  const size_t n = boundary.size();
  const cv::Point2d along =
      boundary[(i + kReach) % n].middle() - boundary[(i + n - kReach) % n].middle();
  const double length = cv::norm(along);
  if (length == 0) return boundary[i].outside - boundary[i].inside;
  return cv::Point2d(along.y, -along.x) / length;
}

double InscribedWidth(const cv::Mat1b& mask) {
  cv::Mat1b solid;
  cv::morphologyEx(mask, solid, cv::MORPH_CLOSE, cv::Mat());
  cv::Mat1f distance;
  cv::distanceTransform(solid, distance, cv::DIST_L2, cv::DIST_MASK_5);
  // Distances run to the centre of the first pixel outside, half a pixel past the boundary.
  return 2 * cv::norm(distance, cv::NORM_INF) - 1;
}

cv::Mat1b Grown(const cv::Mat1b& mask, int pixels) {
  cv::Mat1b grown;
  cv::dilate(mask, grown, cv::Mat(), {-1, -1}, pixels);
  return grown;
}

float Median(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

float Median(const cv::Mat1f& image, const cv::Mat1b& mask) {
  std::vector<float> values;
  for (int row = 0; row < image.rows; ++row) {
    for (int col = 0; col < image.cols; ++col) {
      if (mask(row, col) != 0) values.push_back(image(row, col));
    }
  }
  return Median(std::move(values));
}

cv::Vec3f MedianColour(const cv::Mat3f& colour, const cv::Mat1b& mask) {
  std::array<cv::Mat, 3> channels;
  cv::split(colour, channels.data());
  return {Median(channels[0], mask), Median(channels[1], mask), Median(channels[2], mask)};
}

}  // namespace tandem::vision
