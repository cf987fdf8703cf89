#pragma once

#include <memory>
#include <vector>

#include "sim/render/scenery.h"
#include "sim/render/spoilage.h"
#include "sim/world.h"
#include "vision/camera.h"

namespace tandem::sim {

/// All that moves in a camera's picture, as it stood at one instant.
struct Shot {
  struct Subject {
    int id;
    std::shared_ptr<const Appearance> appearance;  ///< The piece may be gone by now.
    Eigen::Isometry3d X_WP;
    bool held;
  };

  Time time{};
  std::uint64_t seed = 0;  ///< Of its noise.
  std::vector<PosedArm> arms;
  std::vector<Subject> pieces;  ///< Those that may be in view.
  Spoilage spoilage;
  std::vector<arms::Capsule> forearms;
};

/// The frame as it leaves the sensor of the camera with that number.
[[nodiscard]] vision::Frame Expose(const Shot& shot, std::size_t camera, Scenery& scenery);

/// Takes pictures of a world, with its arms in them: colour, depth and labels.
/// A label tells bodies apart, and says nothing of what they are.
class SimulatedCamera final : public vision::Camera {
 public:
  /// `world` and its `scenery` must outlive it.
  /// @param number Its place among the cell's cameras.
  SimulatedCamera(const World& world, Scenery& scenery, std::size_t number)
      : world_(world), scenery_(scenery), number_(number) {}

  /// As agents get it: corrected by the camera's calibration.
  [[nodiscard]] vision::Frame Capture() override;
  /// Takes a frame, and leaves the drawing of it to `Expose`.
  const Shot& Shoot();

  /// What shots are stamped with: the time of the run, which may be between two steps.
  void set_time(Time now) { now_ = now; }
  /// For the shots from now on.
  void set_spoilage(Spoilage spoilage) { spoilage_ = spoilage; }

  [[nodiscard]] int frames_taken() const { return frames_taken_; }
  /// What the latest frame was drawn from.
  [[nodiscard]] const Shot& last_shot() const { return last_shot_; }

 private:
  const World& world_;
  Scenery& scenery_;
  std::size_t number_;
  Time now_{};
  Spoilage spoilage_;
  int frames_taken_ = 0;
  Shot last_shot_;
};

}  // namespace tandem::sim
