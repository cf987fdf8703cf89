#pragma once

#include <map>
#include <optional>
#include <string>

#include "agents/bdi/failure.h"
#include "agents/platform/call_client.h"
#include "agents/robot/cell/cell.h"
#include "vision/camera.h"

namespace tandem::robot {

/// A frame taken now, as the camera's calibration has it. `camera` must outlive the task.
Task<vision::Frame> CaptureCorrected(CallClient& calls, const Camera& camera);

/// An agent's cameras. It passes on no frame that is blank, or far noisier than its camera's usual
/// ones, since a piece would be misread in it.
class Eyes {
 public:
  /// Noise that lasts this long is taken to be the camera's new way.
  static constexpr Duration kLongestSpell = std::chrono::seconds(10);

  /// Takes the model of a camera that rides on the arm to W, as the arm now stands.
  using Carry = std::function<vision::CameraModel(const vision::CameraModel&, const Mount&)>;

  /// `agent`, `calls` and `cameras` must outlive it.
  Eyes(const Agent& agent, CallClient& calls, const std::vector<Camera>& cameras, Carry carry)
      : agent_(agent), calls_(calls), cameras_(cameras), carry_(std::move(carry)) {}

  /// Nothing for a bad frame. Frames take no simulated time, so one serves for a whole instant.
  Task<std::optional<vision::Frame>> Capture(std::string camera);
  /// The cell has changed at this instant.
  void Blink() { latest_.reset(); }

 private:
  struct Habit {
    std::optional<double> noise;
    Time spell_began = kNever;
    Time last_look{};
  };
  struct Latest {
    std::string camera;
    Time time;
    std::optional<vision::Frame> frame;
  };

  [[nodiscard]] bool IsSound(const vision::Frame& frame, Habit& habit) const;

  const Agent& agent_;
  CallClient& calls_;
  const std::vector<Camera>& cameras_;
  Carry carry_;
  std::map<std::string, Habit> habits_;
  std::optional<Latest> latest_;
};

[[nodiscard]] inline Failure BadFrame(const std::string& camera) {
  return {"bad_frame", camera + " gave a frame that was blank, or unusually noisy"};
}

}  // namespace tandem::robot
