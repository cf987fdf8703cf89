#include "sim/simulated_camera.h"

#include "sim/render/rasteriser.h"

namespace tandem::sim {

const Shot& SimulatedCamera::Shoot() {
  const robot::Camera& camera = world_.cell().cameras[number_];
  Shot shot{now_, Random(world_.seed(), "camera " + camera.name).Next() + frames_taken_};
  for (const SimulatedArm& arm : world_.arms())
    shot.arms.push_back({arm.state().q, arm.finger_width()});
  for (const auto& [id, piece] : world_.pieces()) {
    if (camera.mount || MayBeInView(camera.true_model(), piece.p_WP(), piece.reach())) {
      shot.pieces.push_back({id, piece.appearance(), piece.X_WP(), piece.held()});
    }
  }
  for (const Figure& figure : world_.figures()) shot.forearms.push_back(figure.forearm());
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
  return scenery.Photograph(camera, shot.arms, pieces, shot.seed, shot.forearms);
}

}  // namespace tandem::sim
