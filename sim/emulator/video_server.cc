#include "sim/emulator/video_server.h"

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>

#include <fmt/format.h>
#include <httplib.h>
#include <opencv2/imgcodecs.hpp>

#include "agents/robot/cell/layout.h"
#include "sim/emulator/socket.h"

namespace tandem::emulator {
namespace {

constexpr std::uint16_t kVideoPort = 1340;
constexpr int kVideoQuality = 95;

std::string AsPartOfStream(const cv::Mat3b& picture) {
  std::vector<std::uint8_t> jpeg;
  cv::imencode(".jpg", picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, kVideoQuality});
  return fmt::format("--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n{}\r\n",
                     jpeg.size(), std::string(jpeg.begin(), jpeg.end()));
}

}  // namespace

class VideoServer::Service {
 public:
  Service(robot::Cell cell, const std::string& address) : cell_(std::move(cell)) {
    http_.set_tcp_nodelay(true);
    // The default would let two emulators share the port.
    http_.set_socket_options([](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    });
    http_.Get("/(\\w+)", std::bind_front(&Service::Stream, this));
    if (!http_.bind_to_port(address, kVideoPort)) {
      throw std::runtime_error(fmt::format("cannot serve {}:{}", address, kVideoPort));
    }
    thread_ = std::jthread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();  // Until then, it could not be stopped.
  }

  ~Service() {
    Show({});
    http_.stop();
  }

  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  // No shots end every stream.
  void Show(std::vector<sim::Shot> shots) {
    const std::lock_guard lock(mutex_);
    closing_ = shots.empty();
    shots_ = std::move(shots);
    ++showings_;
    shown_.notify_all();
  }

 private:
  void Stream(const httplib::Request& request, httplib::Response& response) {
    const robot::Camera* camera = FindNamed(cell_.cameras, request.matches[1].str());
    if (camera == nullptr) {
      response.status = 404;
      return;
    }
    const std::size_t number = camera - cell_.cameras.data();
    const auto scenery = std::make_shared<sim::Scenery>(cell_);
    response.set_content_provider(
        "multipart/x-mixed-replace; boundary=frame",
        [this, number, scenery](std::size_t /*offset*/, httplib::DataSink& sink) {
          const std::optional<sim::Shot> shot = AwaitShot(number);
          if (!shot) return false;
          const std::string part = AsPartOfStream(Expose(*shot, number, *scenery).colour);
          return sink.write(part.data(), part.size());
        });
  }

  std::optional<sim::Shot> AwaitShot(std::size_t camera) {
    std::unique_lock lock(mutex_);
    shown_.wait(lock, [this, before = showings_] { return closing_ || showings_ > before; });
    return closing_ ? std::nullopt : std::optional(shots_.at(camera));
  }

  const robot::Cell cell_;
  std::mutex mutex_;
  std::condition_variable shown_;
  std::vector<sim::Shot> shots_;
  std::uint64_t showings_ = 0;
  bool closing_ = false;
  httplib::Server http_;
  std::jthread thread_;
};

VideoServer::VideoServer(const robot::Cell& cell, const std::string& address) : address_(address) {
  static_cast<void>(LoopbackEndpoint(address, kVideoPort));
  service_ = std::make_unique<Service>(cell, address);
}

VideoServer::~VideoServer() = default;

std::string VideoServer::UrlOf(const std::string& camera) const {
  return fmt::format("http://{}:{}/{}", address_, kVideoPort, camera);
}

void VideoServer::Show(std::vector<sim::Shot> shots) { service_->Show(std::move(shots)); }

}  // namespace tandem::emulator
