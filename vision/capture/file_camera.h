#pragma once

#include <filesystem>
#include <memory>

#include "vision/camera.h"

namespace tandem::vision {

/// A camera that gives the next picture of a video, or the next image of a folder, for each
/// Capture, and then the last one for ever. Images go by name, with 2 before 10; one image alone
/// will do. Capture throws std::runtime_error if a picture cannot be read.
[[nodiscard]] std::unique_ptr<Camera> PlayFiles(std::filesystem::path path);

}  // namespace tandem::vision
