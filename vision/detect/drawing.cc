#include "vision/detect/drawing.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "vision/shape.h"

namespace tandem::vision {
namespace {

const cv::Scalar kGreen(80, 255, 80);
const cv::Scalar kAmber(0, 200, 255);
const cv::Scalar kRed(110, 110, 255);
const cv::Scalar kBlack(0, 0, 0);

constexpr int kFractionBits = 4;

cv::Point FixedPoint(const Eigen::Vector2d& pixel) {
  return cv::Point2d(pixel.x(), pixel.y()) * (1 << kFractionBits);
}

/// Strokes and letters grow with the image, so that they can be read when it is shown whole.
int Weight(const cv::Mat& canvas) { return 1 + canvas.cols / 1000; }

void DrawLabelled(cv::Mat3b& canvas, const std::vector<Eigen::Vector2d>& contour,
                  const std::string& label, const cv::Scalar& colour) {
  const int weight = Weight(canvas);
  std::vector<cv::Point> points(contour.size());
  std::ranges::transform(contour, points.begin(), FixedPoint);
  cv::polylines(canvas, points, /*isClosed=*/true, colour, weight, cv::LINE_AA, kFractionBits);

  constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
  const double font_scale = 0.38 * weight;
  const cv::Size size = cv::getTextSize(label, kFont, font_scale, weight, nullptr);
  const cv::Point corner = cv::boundingRect(points).tl() / (1 << kFractionBits);
  const cv::Point origin(std::max(0, std::min(corner.x, canvas.cols - size.width)),
                         std::max(size.height, corner.y - size.height / 2));
  cv::putText(canvas, label, origin, kFont, font_scale, kBlack, 3 * weight, cv::LINE_AA);
  cv::putText(canvas, label, origin, kFont, font_scale, colour, weight, cv::LINE_AA);
}

}  // namespace

cv::Mat3b Draw(const Frame& frame, const Findings& findings) {
  cv::Mat3b canvas = frame.colour.clone();
  for (const Rejection& rejection : findings.rejected) {
    DrawLabelled(canvas, rejection.contour, rejection.reason, kRed);
  }
  for (const Detection& piece : findings.pieces) {
    const cv::Scalar& colour = piece.shape == kUnknownShape ? kAmber : kGreen;
    DrawLabelled(canvas, piece.contour, piece.shape, colour);
    const Eigen::Vector3d heading_W(std::cos(piece.yaw), std::sin(piece.yaw), 0);
    cv::line(canvas, FixedPoint(piece.centroid),
             FixedPoint(frame.camera.Project(piece.p_WP + piece.radius * heading_W)), colour,
             Weight(canvas), cv::LINE_AA, kFractionBits);
  }
  return canvas;
}

}  // namespace tandem::vision
