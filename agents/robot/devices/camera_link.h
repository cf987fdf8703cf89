#pragma once

#include <string>

#include "agents/platform/call_client.h"
#include "agents/robot/cell/devices.pb.h"
#include "vision/camera.h"

// Both ends of a camera on the hub.
namespace tandem::robot {

/// A frame on the wire is this, and then `ImagesOf` it as attachments.
[[nodiscard]] wire::CameraReply HeadOf(const vision::CameraModel& model, bool plain);
[[nodiscard]] std::vector<Blob> ImagesOf(const vision::Frame& frame, bool plain);

/// Serves a camera, simulated or real, to any agent that asks.
class CameraService {
 public:
  /// Takes the camera's address. `camera` and `outbox` must outlive the service.
  CameraService(const std::string& name, vision::Camera& camera, Outbox& outbox);

  /// Takes any envelope, and answers those that ask this camera for a frame.
  void Receive(const wire::Envelope& envelope);

 private:
  std::string address_;
  vision::Camera& camera_;
  Outbox& outbox_;
};

/// A frame taken now by the camera of that name. It has no labels.
Task<vision::Frame> Capture(CallClient& calls, std::string camera);

}  // namespace tandem::robot
