#include "vision/lens.h"

#include <algorithm>
#include <random>
#include <stdexcept>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace tandem::vision {
namespace {

template <typename SourceOf>
cv::Mat2f MapOfSources(const CameraModel& camera, const SourceOf& source_of) {
  cv::Mat2f sources(camera.height, camera.width);
  for (int v = 0; v < camera.height; ++v) {
    for (int u = 0; u < camera.width; ++u) {
      const Eigen::Vector2d source = source_of(Eigen::Vector2d(u, v));
      sources(v, u) = cv::Vec2d(source.x(), source.y());
    }
  }
  return sources;
}

void RequireCalibratedSize(const Frame& frame, const cv::Size& calibrated) {
  for (const cv::Size& size : {frame.colour.size(), frame.depth.size(), frame.labels.size()}) {
    if (size.empty() || size == calibrated) continue;
    throw std::runtime_error(fmt::format(
        "the image is {0}x{1}, but the camera was calibrated at {2}x{3}; set the camera to "
        "{2}x{3}, or calibrate it at {0}x{1}",
        size.width, size.height, calibrated.width, calibrated.height));
  }
}

Frame Remapped(const Frame& frame, const cv::Mat2f& sources, cv::BorderTypes border) {
  if (sources.empty()) return frame;
  const auto remapped = [&](const cv::Mat& image, cv::InterpolationFlags interpolation) {
    cv::Mat result;
    if (!image.empty()) cv::remap(image, result, sources, cv::noArray(), interpolation, border);
    return result;
  };
  // A blend of two depths or labels would belong to neither body.
  return {frame.camera, remapped(frame.colour, cv::INTER_LINEAR),
          remapped(frame.depth, cv::INTER_NEAREST), remapped(frame.labels, cv::INTER_NEAREST)};
}

cv::Mat3b WithNoise(const cv::Mat3b& colour, double sigma, cv::RNG& random) {
  cv::Mat3s noise(colour.size());
  random.fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(sigma));
  cv::Mat3b noisy;
  cv::add(colour, noise, noisy, cv::noArray(), CV_8U);
  return noisy;
}

/// Drops the readings where a smooth random field is highest. Steps in depth raise the field.
cv::Mat1f WithHoles(const cv::Mat1f& depth, double share, cv::RNG& random) {
  constexpr int kPatchPx = 5;
  constexpr double kStep = 0.01;
  constexpr double kRaiseInSigmas = 1.3;
  cv::Mat1f coarse(depth.rows / kPatchPx + 1, depth.cols / kPatchPx + 1);
  random.fill(coarse, cv::RNG::NORMAL, 0, 1);
  cv::Mat1f field;
  cv::resize(coarse, field, depth.size(), 0, 0, cv::INTER_CUBIC);
  cv::Mat1f spread;
  cv::morphologyEx(depth, spread, cv::MORPH_GRADIENT, cv::Mat());
  cv::add(field, kRaiseInSigmas, field, spread > kStep);

  std::vector<float> values(field[0], field[0] + field.total());
  const auto cut = values.begin() + cvFloor((1 - share) * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, cut);
  cv::Mat1f holed = depth.clone();
  holed.setTo(0, field >= *cut);
  return holed;
}

}  // namespace

Rectifier::Rectifier(const Calibration& calibration) : camera_(calibration.camera) {
  if (calibration.distortion == Distortion{}) return;
  sources_ = MapOfSources(camera_, [&](const Eigen::Vector2d& pixel) {
    return Distort(camera_, calibration.distortion, pixel);
  });
}

Frame Rectifier::operator()(const Frame& raw) const {
  RequireCalibratedSize(raw, {camera_.width, camera_.height});
  Frame frame = Remapped(raw, sources_, cv::BORDER_CONSTANT);
  frame.camera = camera_;
  return frame;
}

Degrader::Degrader(const CameraModel& camera, const Flaws& flaws)
    : size_(camera.width, camera.height), flaws_(flaws) {
  if (!(flaws.noise >= 0 && flaws.depth_holes >= 0 && flaws.depth_holes <= 1)) {
    throw std::invalid_argument(
        fmt::format("noise must be 0 or more and depth holes from 0 to 1, not {} and {}",
                    flaws.noise, flaws.depth_holes));
  }
  if (flaws.distortion == Distortion{}) return;
  sources_ = MapOfSources(camera, [&](const Eigen::Vector2d& raw) {
    return Undistort(camera, flaws.distortion, raw).value_or(Eigen::Vector2d::Zero());
  });
}

Frame Degrader::operator()(Frame ideal, std::uint64_t seed) const {
  RequireCalibratedSize(ideal, size_);
  if (!flaws_.has_depth) ideal.depth.release();
  Frame frame = Remapped(ideal, sources_, cv::BORDER_REPLICATE);
  // OpenCV's generator gives like numbers for neighbouring seeds, so the seed is stirred first.
  cv::RNG random(std::mt19937_64{seed}());
  if (flaws_.noise > 0 && !frame.colour.empty()) {
    frame.colour = WithNoise(frame.colour, flaws_.noise, random);
  }
  if (flaws_.depth_holes > 0 && !frame.depth.empty()) {
    frame.depth = WithHoles(frame.depth, flaws_.depth_holes, random);
  }
  return frame;
}

}  // namespace tandem::vision
