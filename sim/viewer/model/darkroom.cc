#include "sim/viewer/model/darkroom.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <stb_image.h>

#include "agents/robot/cell/layout.h"
#include "sim/render/restaging.h"
#include "sim/viewer/model/palette.h"

namespace tandem::viewer {
namespace {

constexpr Image::Pixel kBlack = {0, 0, 0, 255};

template <class Value, class Paint>
Image Painted(const cv::Mat_<Value>& values, const Paint& paint) {
  Image image{values.cols, values.rows, std::vector<Image::Pixel>(values.total())};
  for (int row = 0; row < values.rows; ++row) {
    std::transform(values[row], values[row] + values.cols,
                   &image.pixels[std::size_t{1} * row * values.cols], paint);
  }
  return image;
}

// The square root gives a piece, which is barely above its table, a shade of its own.
Darkroom::Print PaintDepth(const cv::Mat1f& depths) {
  float near = INFINITY;
  float far = 0;
  for (const float depth : depths) {
    if (depth > 0) std::tie(near, far) = std::pair(std::min(near, depth), std::max(far, depth));
  }
  const auto paint = [&](float depth) {
    if (!(depth > 0)) return kBlack;
    const auto grey = static_cast<std::uint8_t>(
        50 + 205 * std::sqrt((far - depth) / std::max(far - near, 1e-3F)));
    return Image::Pixel{grey, grey, grey, 255};
  };
  return {Painted(depths, paint),
          fmt::format("white is {:.2f} m away, dark grey {:.2f} m, and black unknown",
                      std::min(near, far), far)};
}

Image::Pixel PaintLabel(std::uint16_t label) {
  if (label == 0) return kBlack;
  // Fibonacci hashing sets neighbouring labels far apart.
  const auto [red, green, blue] = ChannelsOf((label * 0x9E3779B1U >> 8 & 0xBFBFBF) + 0x303030);
  return {red, green, blue, 255};
}

}  // namespace

Darkroom::Darkroom(const robot::Cell& cell)
    : cameras_(NamesOf(cell.cameras)), scenery_(std::make_unique<sim::Scenery>(cell)) {}

Darkroom::~Darkroom() = default;

Darkroom::Print Darkroom::Develop(const observed::Exposure& exposure, std::size_t camera,
                                  Channel channel) {
  const vision::Frame frame = sim::Develop(exposure, camera, *scenery_);
  if (channel == Channel::kDepth && frame.depth.empty()) {
    return {Painted(frame.colour, [](const cv::Vec3b&) { return kBlack; }),
            "this camera gives no depth"};
  }
  if (channel == Channel::kDepth) return PaintDepth(frame.depth);
  if (channel == Channel::kSegmentation)
    return {Painted(frame.labels, PaintLabel), "each body has a shade of its own"};
  return {Painted(frame.colour,
                  [](const cv::Vec3b& bgr) { return Image::Pixel{bgr[2], bgr[1], bgr[0], 255}; })};
}

Darkroom::Print Darkroom::Develop(const observed::Photograph& photograph, Channel channel) {
  const std::string& jpeg = photograph.jpeg();
  Image image;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(jpeg.data()),
                            static_cast<int>(jpeg.size()), &image.width, &image.height, nullptr,
                            STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels) return {{1, 1, {kBlack}}, "the picture is damaged"};
  image.pixels.resize(std::size_t{1} * image.width * image.height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Image::Pixel));
  return {std::move(image), channel == Channel::kColour ? "" : "a real camera gives colour alone"};
}

std::vector<Observed<observed::Sighting>> SightingsIn(const std::string& camera, Time time,
                                                      const Board& board) {
  std::vector<Observed<observed::Sighting>> sightings = board.Of<observed::Sighting>(camera);
  std::erase_if(sightings, [&](const auto& sighting) { return Time(sighting->time()) != time; });
  return sightings;
}

std::string DescribeFindings(const Observed<observed::Sighting>& sighting) {
  std::vector<std::string> found;
  for (const auto& detection : sighting->detections()) found.push_back(detection.shape());
  if (!sighting->free_spot().empty()) found.push_back("room in " + sighting->place());
  if (found.empty()) return sighting.key + " found nothing";
  return fmt::format("{} found: {}", sighting.key, fmt::join(found, ", "));
}

}  // namespace tandem::viewer
