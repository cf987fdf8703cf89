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

Shot SimulatedCamera::Shoot() const {
  Shot shot{now_};
  for (const SimulatedArm& arm : world_.arms()) shot.postures.push_back(arm.state().q);
  for (const auto& [id, piece] : world_.pieces()) {
    if (MayBeInView(world_.cell().cameras[number_].model, piece.p_WP(), piece.reach())) {
      shot.pieces.push_back({id, piece.appearance(), piece.X_WP(), piece.held()});
    }
  }
  return shot;
}

vision::Frame SimulatedCamera::Capture() {
  ++frames_taken_;
  last_shot_ = Shoot();
  std::vector<PosedPiece> pieces;
  for (const Shot::Subject& piece : last_shot_.pieces) {
    pieces.push_back({piece.id, &piece.appearance->mesh, piece.X_WP});
  }
  return scenery_.Photograph(number_, last_shot_.postures, pieces);
}

}  // namespace tandem::sim
