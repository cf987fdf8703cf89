#pragma once

#include <string>
#include <vector>

#include "vision/detector.h"

namespace tandem::vision {

/// World positions mean something only if the camera is known.
enum class Coordinates { kImage, kImageAndWorld };

/// One line of JSON: {"pieces": [{"shape", "u", "v", "x", "y", "z", "yaw"}, ...]}.
[[nodiscard]] std::string AsJson(const std::vector<Detection>& pieces, Coordinates coordinates);

/// The same for a person to read.
[[nodiscard]] std::string AsTable(const std::vector<Detection>& pieces, Coordinates coordinates);

}  // namespace tandem::vision
