#pragma once

#include <stdexcept>
#include <string>

#include <opencv2/core/mat.hpp>

namespace tandem::vision {

/// A file that cannot be read, understood or written. Every function here throws it.
class FileError : public std::runtime_error {
 public:
  FileError(const std::string& path, const std::string& cause)
      : std::runtime_error(path + ": " + cause) {}
};

[[nodiscard]] std::string ReadBytes(const std::string& path);

/// Any image that OpenCV decodes, as BGR.
/// @param upright Whether to turn it as its EXIF data say, rather than keep the sensor's pixels.
[[nodiscard]] cv::Mat3b ReadColour(const std::string& path, bool upright = true);

/// An image of 16-bit millimetres, in metres.
[[nodiscard]] cv::Mat1f ReadDepth(const std::string& path);

/// The extension of `path` chooses the format.
void WriteImage(const std::string& path, const cv::Mat3b& image);

}  // namespace tandem::vision
