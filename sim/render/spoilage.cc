#include "sim/render/spoilage.h"

#include <random>

#include <opencv2/core.hpp>

#include "vision/lens.h"

namespace tandem::sim {

vision::Frame Spoil(vision::Frame frame, Spoilage spoilage, std::uint64_t seed) {
  constexpr double kColourNoise = 25;
  constexpr double kDepthNoise = 0.003;
  const bool has_depth = !frame.depth.empty();
  if (spoilage.blank) {
    frame.colour = cv::Mat3b(frame.colour.size(), cv::Vec3b());
    frame.labels = cv::Mat1w(frame.labels.size(), std::uint16_t{0});
    if (has_depth) frame.depth = cv::Mat1f(frame.depth.size(), 0.0F);
    return frame;
  }
  if (!spoilage.noisy) return frame;
  if (has_depth) {
    cv::Mat1f noisy(frame.depth.size());
    cv::RNG(std::mt19937_64{~seed}()).fill(noisy, cv::RNG::NORMAL, 0, kDepthNoise);
    noisy += frame.depth;
    noisy.setTo(0, frame.depth == 0);
    frame.depth = noisy;
  }
  const vision::Degrader degrade(frame.camera, {.noise = kColourNoise});
  return degrade(std::move(frame), seed);
}

}  // namespace tandem::sim
