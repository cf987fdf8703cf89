#pragma once

#include <vector>

#include "sim/render/mesh.h"
#include "sim/world.h"
#include "vision/camera.h"

namespace tandem::sim {

/// Takes pictures of a world, with its arms in them: colour, depth and labels.
/// A label tells bodies apart, and says nothing of what they are.
class SimulatedCamera final : public vision::Camera {
 public:
  /// `world` must outlive it.
  SimulatedCamera(const World& world, const vision::CameraModel& model)
      : world_(world), model_(model) {}

  [[nodiscard]] vision::Frame Capture() override;

  [[nodiscard]] int frames_taken() const { return frames_taken_; }

 private:
  using LinkMeshes = std::vector<std::vector<Mesh>>;

  void Prepare();

  const World& world_;
  vision::CameraModel model_;
  vision::Frame furniture_;  // It never moves, so it is drawn once.
  std::vector<LinkMeshes> arms_;
  std::uint16_t first_moving_label_ = 0;
  int frames_taken_ = 0;
};

}  // namespace tandem::sim
