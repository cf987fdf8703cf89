#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "vision/camera.h"
#include "vision/capture/stream.h"

namespace tandem::vision {

/// A camera on a stream, which a thread of its own reads all the time so that no queue builds up.
/// However long the stream blocks, Capture and the destructor return.
class LiveCamera : public Camera {
 public:
  /// Called on the reading thread, which may outlive the camera: it must own what it uses.
  using Opener = std::function<std::unique_ptr<Stream>()>;

  /// `patience` bounds the wait for the stream to open, and then that for a fresh picture.
  LiveCamera(std::string name, Opener open, std::chrono::milliseconds patience);
  ~LiveCamera() override;

  /// A picture taken after the call, if the stream's own delay is under two of its pictures.
  /// @throws std::runtime_error if there is none. The next call opens the stream again.
  [[nodiscard]] Frame Capture() override;

 private:
  class Reader;

  std::string name_;
  Opener open_;
  std::chrono::milliseconds patience_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace tandem::vision
