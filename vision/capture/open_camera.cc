#include "vision/capture/open_camera.h"

#include "vision/capture/file_camera.h"
#include "vision/capture/live_camera.h"
#include "vision/capture/video_stream.h"

namespace tandem::vision {
namespace {

constexpr std::chrono::seconds kPatience(5);

/// Messages end up in logs, where a camera's password does not belong.
std::string WithoutLogin(std::string url) {
  const std::size_t host = url.find("://") + 3;
  const std::size_t at = url.rfind('@', url.find('/', host));
  if (at != std::string::npos && at >= host) url.erase(host, at + 1 - host);
  return url;
}

}  // namespace

std::unique_ptr<Camera> OpenCamera(const std::string& source, int width, int height) {
  if (source.find("://") != std::string::npos) {
    return std::make_unique<LiveCamera>(
        WithoutLogin(source), [source] { return OpenUrl(source, kPatience); }, kPatience);
  }
  const bool is_number =
      !source.empty() && source.find_first_not_of("0123456789") == std::string::npos;
  if (is_number || source.starts_with("/dev/video") || source.starts_with("/dev/v4l/")) {
    const std::string device = is_number ? "/dev/video" + source : source;
    return std::make_unique<LiveCamera>(
        device, [=] { return OpenDevice(device, {width, height}); }, kPatience);
  }
  return PlayFiles(source);
}

}  // namespace tandem::vision
