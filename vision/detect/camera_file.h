#pragma once

#include <string>

#include "vision/camera_model.h"

namespace tandem::vision {

/// Reads the JSON `text` of the camera file at `path`, as docs/vision.md describes it.
/// @throws FileError with the line and column of bad syntax, or the key of a bad value.
[[nodiscard]] CameraModel ParseCamera(const std::string& text, const std::string& path);

}  // namespace tandem::vision
