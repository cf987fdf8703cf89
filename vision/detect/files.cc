#include "vision/detect/files.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fmt/core.h>
#include <opencv2/imgcodecs.hpp>

namespace tandem::vision {
namespace {

std::string LastSystemError() { return std::generic_category().message(errno); }

cv::Mat Decode(const std::string& path, int mode) {
  std::string bytes = ReadBytes(path);
  if (bytes.empty()) throw FileError(path, "the file is empty");
  try {
    cv::Mat image = cv::imdecode(cv::Mat(1, std::ssize(bytes), CV_8U, bytes.data()), mode);
    if (!image.empty()) return image;
  } catch (const cv::Exception& error) {
    throw FileError(path, "cannot decode the image: " + error.err);
  }
  throw FileError(path, "not an image, or a damaged one; try PNG or JPEG");
}

}  // namespace

std::string ReadBytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError(path, "cannot read it: " + LastSystemError());
  if (std::filesystem::is_directory(path)) throw FileError(path, "a folder, not a file");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

cv::Mat3b ReadColour(const std::string& path, bool upright) {
  return Decode(path, cv::IMREAD_COLOR | (upright ? 0 : cv::IMREAD_IGNORE_ORIENTATION));
}

cv::Mat1f ReadDepth(const std::string& path) {
  constexpr double kMillimetre = 1e-3;
  const cv::Mat depth_mm = Decode(path, cv::IMREAD_UNCHANGED);
  if (depth_mm.type() != CV_16UC1) {
    throw FileError(path, fmt::format("depth must be one channel of 16-bit millimetres, not {} of "
                                      "{} bits",
                                      depth_mm.channels(), 8 * depth_mm.elemSize1()));
  }
  cv::Mat1f depth;
  depth_mm.convertTo(depth, CV_32F, kMillimetre);
  return depth;
}

void WriteImage(const std::string& path, const cv::Mat3b& image) {
  std::vector<uchar> bytes;
  try {
    cv::imencode(std::filesystem::path(path).extension(), image, bytes);
  } catch (const cv::Exception&) {
    throw FileError(path, "no colour image format has this extension; try .png");
  }
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  if (!file.flush()) throw FileError(path, "cannot write it: " + LastSystemError());
}

}  // namespace tandem::vision
