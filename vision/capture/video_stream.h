#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "vision/capture/stream.h"

// Streams on OpenCV's video capture. Both functions throw std::runtime_error with a cause and its
// cure, which leaves the source unnamed.
namespace tandem::vision {

[[nodiscard]] std::unique_ptr<Stream> OpenDevice(const std::string& path, const cv::Size& wanted);

/// The stream ends when it has been silent for `patience`.
[[nodiscard]] std::unique_ptr<Stream> OpenUrl(const std::string& url,
                                              std::chrono::milliseconds patience);

}  // namespace tandem::vision
