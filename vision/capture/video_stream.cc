#include "vision/capture/video_stream.h"

#include <cerrno>
#include <stdexcept>
#include <vector>

#include <opencv2/videoio.hpp>
#include <sys/resource.h>
#include <unistd.h>

namespace tandem::vision {
namespace {

auto TimesThisThreadSlept() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

class VideoStream : public Stream {
 public:
  VideoStream(const std::string& source, cv::VideoCaptureAPIs backend,
              const std::vector<int>& settings, const char* failure)
      : video_(source, backend, settings) {
    if (!video_.isOpened()) throw std::runtime_error(failure);
  }

  void AskFor(const cv::Size& size) {
    video_.set(cv::CAP_PROP_FRAME_WIDTH, size.width);
    video_.set(cv::CAP_PROP_FRAME_HEIGHT, size.height);
  }

  // OpenCV does not say what is queued. Time alone would not tell either, since a busy computer is
  // slow over a queued picture too; but only an empty queue puts the thread to sleep.
  Arrival Advance() override {
    constexpr std::chrono::milliseconds kShortestWait(2);
    const auto start = std::chrono::steady_clock::now();
    const auto sleeps = TimesThisThreadSlept();
    if (!video_.grab()) return Arrival::kEnded;
    const bool waited = TimesThisThreadSlept() > sleeps &&
                        std::chrono::steady_clock::now() - start >= kShortestWait;
    return waited ? Arrival::kAwaited : Arrival::kQueued;
  }

  cv::Mat3b Picture() override {
    cv::Mat picture;
    if (!video_.retrieve(picture) || picture.type() != CV_8UC3) return {};
    return picture;
  }

 private:
  cv::VideoCapture video_;
};

}  // namespace

std::unique_ptr<Stream> OpenDevice(const std::string& path, const cv::Size& wanted) {
  if (access(path.c_str(), R_OK | W_OK) != 0) {
    throw std::runtime_error(
        errno == EACCES ? "may not be used by this user; join the group 'video' and log in again"
                        : "does not exist; plug the camera in, and see `ls /dev/video*`");
  }
  auto stream = std::make_unique<VideoStream>(
      path, cv::CAP_V4L2, std::vector<int>(),
      "cannot be opened; close any other program that uses it, or try the next /dev/video number");
  if (!wanted.empty()) stream->AskFor(wanted);
  return stream;
}

std::unique_ptr<Stream> OpenUrl(const std::string& url, std::chrono::milliseconds patience) {
  const auto limit_ms = static_cast<int>(patience.count());
  return std::make_unique<VideoStream>(
      url, cv::CAP_FFMPEG,
      std::vector<int>{cv::CAP_PROP_OPEN_TIMEOUT_MSEC, limit_ms, cv::CAP_PROP_READ_TIMEOUT_MSEC,
                       limit_ms},
      "cannot be opened; check that the camera is on, and that a video player can show this URL");
}

}  // namespace tandem::vision
