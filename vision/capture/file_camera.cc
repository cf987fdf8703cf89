#include "vision/capture/file_camera.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <stdexcept>

#include <fmt/core.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

namespace tandem::vision {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void CannotPlay(const fs::path& path, std::string_view cause) {
  throw std::runtime_error(fmt::format("the camera's source '{}' {}", path.string(), cause));
}

std::deque<fs::path> ImagesIn(const fs::path& folder) {
  std::deque<fs::path> images;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_regular_file() && cv::haveImageReader(entry.path())) images.push_back(entry);
  }
  if (images.empty()) CannotPlay(folder, "holds no images; put PNG or JPEG files in it");
  std::ranges::sort(images, [](const fs::path& a, const fs::path& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
  return images;
}

class FileCamera : public Camera {
 public:
  explicit FileCamera(fs::path path) : path_(std::move(path)) {}

  Frame Capture() override {
    try {
      if (last_.empty() && images_.empty()) Open();
      Advance();
    } catch (const cv::Exception& error) {
      CannotPlay(path_, fmt::format("cannot be decoded ({}); use another file", error.err));
    }
    if (last_.empty()) CannotPlay(path_, "is no image or video; try PNG, JPEG or MP4");
    return {{.width = last_.cols, .height = last_.rows}, last_.clone()};
  }

 private:
  void Open() {
    if (fs::is_directory(path_)) {
      images_ = ImagesIn(path_);
    } else if (!fs::is_regular_file(path_)) {
      CannotPlay(path_,
                 "is no file or folder; give one, or a device such as /dev/video0, or a URL");
    } else if (cv::haveImageReader(path_)) {
      images_ = {path_};
    } else {
      video_.open(fs::absolute(path_), cv::CAP_FFMPEG);
    }
  }

  void Advance() {
    cv::Mat picture;
    if (!images_.empty()) {
      const fs::path image = images_.front();
      images_.pop_front();
      picture = cv::imread(image, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
      if (picture.empty()) CannotPlay(image, "is damaged; replace or remove it");
    } else if (!video_.read(picture)) {
      video_.release();
      return;
    }
    last_ = picture;
  }

  fs::path path_;
  std::deque<fs::path> images_;  // Those still to come.
  cv::VideoCapture video_;
  cv::Mat3b last_;
};

}  // namespace

std::unique_ptr<Camera> PlayFiles(std::filesystem::path path) {
  return std::make_unique<FileCamera>(std::move(path));
}

}  // namespace tandem::vision
