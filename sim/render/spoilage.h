#pragma once

#include <cstdint>

#include "vision/camera.h"

namespace tandem::sim {

/// What a fault does to a frame.
struct Spoilage {
  bool noisy = false;
  bool blank = false;
};

/// The same frame and seed give the same result. The pixels of `frame` are never written to.
[[nodiscard]] vision::Frame Spoil(vision::Frame frame, Spoilage spoilage, std::uint64_t seed);

}  // namespace tandem::sim
