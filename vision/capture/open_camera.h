#pragma once

#include <memory>
#include <string>

#include "vision/camera.h"

namespace tandem::vision {

/// A camera on a device (`/dev/video0` or `0`), a URL, a video file, an image or a folder of them.
/// Its frames are raw colour, and their `camera` has only the image's true size. A device is asked
/// for `width` by `height`, and may give another size; other sources have their own.
///
/// The source is opened by the first Capture. Capture throws std::runtime_error, with what to do,
/// if it cannot be opened or gives nothing for some seconds; the next Capture opens it again.
/// One thread at a time may use the camera.
[[nodiscard]] std::unique_ptr<Camera> OpenCamera(const std::string& source, int width, int height);

}  // namespace tandem::vision
