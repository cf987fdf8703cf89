#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tandem::viewer {

struct Image {
  using Pixel = std::array<std::uint8_t, 4>;  ///< Red, green, blue and opacity.

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;  ///< Row by row, from the top.
};

}  // namespace tandem::viewer
