#include "vision/capture/live_camera.h"

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/core.h>

namespace tandem::vision {
namespace {

// The first picture to arrive after a request was taken before it. So was the second, from a
// source that marks the end of one picture only by starting the next.
constexpr int kArrivalsUntilFresh = 3;
constexpr std::chrono::seconds kTimeToStop(1);
constexpr std::string_view kCheckTheLink = "check its power and its cable or network";

/// Where the reading thread and the caller meet.
struct Handover {
  std::mutex mutex;
  std::condition_variable changed;
  bool opened = false;
  bool stop = false;
  int arrivals_to_go = 0;  // Zero while no picture is wanted.
  cv::Mat3b picture;
  std::string failure;  // Set as the thread ends, once the stream is closed.
};

void ReadUntilStopped(Stream& stream, Handover& handover) {
  std::unique_lock lock(handover.mutex);
  handover.opened = true;
  handover.changed.notify_all();
  while (!handover.stop) {
    lock.unlock();
    const Stream::Arrival arrival = stream.Advance();
    lock.lock();
    if (arrival == Stream::Arrival::kEnded) return;
    if (handover.arrivals_to_go > 1) {
      handover.arrivals_to_go -= arrival == Stream::Arrival::kAwaited;
    } else if (handover.arrivals_to_go == 1) {
      lock.unlock();
      const cv::Mat3b picture = stream.Picture();
      lock.lock();
      if (picture.empty()) continue;
      handover.picture = picture;
      handover.arrivals_to_go = 0;
      handover.changed.notify_all();
    }
  }
}

void OpenAndRead(const LiveCamera::Opener& open, const std::shared_ptr<Handover>& handover) {
  std::string failure = fmt::format("stopped sending pictures; {}", kCheckTheLink);
  try {
    ReadUntilStopped(*open(), *handover);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  const std::scoped_lock lock(handover->mutex);
  handover->failure = std::move(failure);
  handover->changed.notify_all();
}

}  // namespace

/// One opening of the stream, and its thread.
class LiveCamera::Reader {
 public:
  explicit Reader(const Opener& open) : thread_(OpenAndRead, open, handover_) {}

  ~Reader() {
    std::unique_lock lock(handover_->mutex);
    handover_->stop = true;
    const bool ended = handover_->changed.wait_for(lock, kTimeToStop, [&] { return Failed(); });
    lock.unlock();
    // A call that is stuck in a driver cannot be interrupted, so it is left behind.
    ended ? thread_.join() : thread_.detach();
  }

  [[nodiscard]] bool HasEnded() const {
    const std::scoped_lock lock(handover_->mutex);
    return Failed();
  }

  [[nodiscard]] cv::Mat3b FreshPicture(std::chrono::milliseconds patience) {
    Handover& handover = *handover_;
    std::unique_lock lock(handover.mutex);
    const auto await = [&](const auto& done) {
      handover.changed.wait_for(lock, patience, [&] { return done() || Failed(); });
      if (done()) return;
      if (Failed()) throw std::runtime_error(handover.failure);
      throw std::runtime_error(fmt::format("gave no fresh picture for {:g} s; {}",
                                           std::chrono::duration<double>(patience).count(),
                                           kCheckTheLink));
    };
    handover.arrivals_to_go = kArrivalsUntilFresh;
    await([&] { return handover.opened; });
    await([&] { return handover.arrivals_to_go == 0; });
    return std::exchange(handover.picture, {});
  }

 private:
  [[nodiscard]] bool Failed() const { return !handover_->failure.empty(); }

  std::shared_ptr<Handover> handover_ = std::make_shared<Handover>();
  std::thread thread_;
};

LiveCamera::LiveCamera(std::string name, Opener open, std::chrono::milliseconds patience)
    : name_(std::move(name)), open_(std::move(open)), patience_(patience) {}

LiveCamera::~LiveCamera() = default;

Frame LiveCamera::Capture() {
  if (!reader_ || reader_->HasEnded()) reader_ = std::make_unique<Reader>(open_);
  try {
    const cv::Mat3b colour = reader_->FreshPicture(patience_);
    return {{.width = colour.cols, .height = colour.rows}, colour};
  } catch (const std::runtime_error& error) {
    reader_.reset();
    throw std::runtime_error(fmt::format("the camera at {} {}", name_, error.what()));
  }
}

}  // namespace tandem::vision
