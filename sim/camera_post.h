#pragma once

#include <string>

#include "agents/platform/delay_line.h"
#include "agents/robot/cell/faults.h"
#include "agents/robot/devices/camera_link.h"
#include "sim/simulated_camera.h"

namespace tandem::sim {

/// Serves a simulated camera on the hub, with the faults that it has been given.
class CameraPost final : private Outbox {
 public:
  /// `camera` and `outbox` must outlive it.
  CameraPost(const std::string& name, SimulatedCamera& camera, Outbox& outbox);
  CameraPost(const CameraPost&) = delete;
  CameraPost& operator=(const CameraPost&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

  /// The fault begins with the next frame, so that none goes by unnoticed.
  void Afflict(robot::FaultKind::Id kind, Duration lasts, Duration delay);
  /// Takes any envelope.
  void Receive(Time now, const wire::Envelope& envelope);
  /// Sends the late frames that are due.
  void Poll(Time now);
  [[nodiscard]] Time next_due() const { return late_.next_arrival(); }

 private:
  struct Spell {
    Duration to_come{};
    Time until{};

    bool HoldsAt(Time now);
  };

  void Post(const std::string& from, const std::string& to, Parcel parcel) override;
  [[nodiscard]] bool has_posted() const override { return outbox_.has_posted(); }

  std::string name_;
  SimulatedCamera& camera_;
  Outbox& outbox_;
  Time now_{};
  Spell noise_;
  Spell blankness_;
  Spell lateness_;
  Duration delay_{};
  DelayLine late_;
  robot::CameraService service_;  // Last, because it posts as it is made.
};

}  // namespace tandem::sim
