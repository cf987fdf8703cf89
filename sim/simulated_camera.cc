#include "sim/simulated_camera.h"

#include <algorithm>
#include <array>

namespace tandem::sim {
namespace {

// Whether any of a ball is inside the four planes through the camera and its picture's edges.
bool MayBeInView(const vision::CameraModel& camera, const Eigen::Vector3d& p_WP, double radius) {
  const Eigen::Vector3d p_CP = camera.X_WC.inverse() * p_WP;
  const Eigen::Vector3d first = camera.RayThrough({-1, -1});
  const Eigen::Vector3d last = camera.RayThrough({camera.width, camera.height});
  const std::array<Eigen::Vector3d, 4> inwards = {
      {{1, 0, -first.x()}, {-1, 0, last.x()}, {0, 1, -first.y()}, {0, -1, last.y()}}};
  return std::ranges::all_of(inwards, [&](const Eigen::Vector3d& normal_C) {
    return normal_C.normalized().dot(p_CP) > -radius;
  });
}

}  // namespace

const Shot& SimulatedCamera::Shoot() {
  const robot::Camera& camera = world_.cell().cameras[number_];
  Shot shot{now_, Random(world_.seed(), "camera " + camera.name).Next() + frames_taken_};
  for (const SimulatedArm& arm : world_.arms())
    shot.arms.push_back({arm.state().q, arm.finger_width()});
  for (const auto& [id, piece] : world_.pieces()) {
    if (MayBeInView(camera.true_model(), piece.p_WP(), piece.reach())) {
      shot.pieces.push_back({id, piece.appearance(), piece.X_WP(), piece.held()});
    }
  }
  shot.spoilage = spoilage_;
  ++frames_taken_;
  return last_shot_ = std::move(shot);
}

vision::Frame SimulatedCamera::Capture() {
  const Shot& shot = Shoot();
  return Spoil(scenery_.Correct(number_, Expose(shot, number_, scenery_)), shot.spoilage,
               shot.seed);
}

vision::Frame Expose(const Shot& shot, std::size_t camera, Scenery& scenery) {
  std::vector<PosedPiece> pieces;
  for (const Shot::Subject& piece : shot.pieces) {
    pieces.push_back({piece.id, &piece.appearance->mesh, piece.X_WP});
  }
  return scenery.Photograph(camera, shot.arms, pieces, shot.seed);
}

}  // namespace tandem::sim
