#include "sim/render/restaging.h"

#include <deque>

#include "agents/robot/cell/flat.h"
#include "agents/robot/cell/layout.h"
#include "sim/render/spoilage.h"

namespace tandem::sim {

Mesh MeshOf(const observed::Piece& piece, const std::vector<robot::OwnShape>& shapes) {
  const robot::Outline outline = robot::OutlineFrom(piece.outline());
  if (outline.size() < 3) return {};
  Eigen::Vector3d colour = Eigen::Vector3d::Ones();
  if (piece.colour_size() == 3) colour = {piece.colour(0), piece.colour(1), piece.colour(2)};
  const robot::OwnShape* own = FindNamed(shapes, piece.shape());
  if (own != nullptr && own->mesh) return {*own->mesh, colour.cast<float>()};
  return Prism(outline, piece.height(), colour);
}

arms::Capsule CapsuleOf(const observed::Forearm& forearm) {
  return {robot::PointFrom(forearm.p_we()), robot::PointFrom(forearm.p_wf())};
}

Eigen::Isometry3d PoseOf(const observed::PiecePose& pose) {
  Eigen::Isometry3d X_WP = Eigen::Isometry3d::Identity();
  if (pose.p_wp_size() == 3) X_WP.translation() = Eigen::Vector3d(pose.p_wp().data());
  if (pose.r_wp_size() == 4)
    X_WP.linear() = Eigen::Quaterniond(pose.r_wp().data()).normalized().matrix();
  return X_WP;
}

PosedArm PostureOf(const observed::ArmPose& pose) {
  return {Eigen::VectorXd::Map(pose.q().data(), pose.q_size()),
          pose.has_finger_width() ? std::optional(pose.finger_width()) : std::nullopt};
}

vision::Frame Develop(const observed::Exposure& exposure, std::size_t camera, Scenery& scenery) {
  std::vector<PosedArm> postures;
  for (const observed::ArmPose& arm : exposure.arms()) postures.push_back(PostureOf(arm));
  std::deque<Mesh> meshes;
  std::vector<PosedPiece> pieces;
  for (const observed::Exposure::PieceInView& seen : exposure.pieces()) {
    Eigen::Isometry3d X_WP = PoseOf(seen.pose());
    if (seen.axes_size() == 9) X_WP.linear() = Eigen::Matrix3d(seen.axes().data());
    pieces.push_back({static_cast<int>(seen.piece().id()),
                      &meshes.emplace_back(MeshOf(seen.piece(), scenery.shapes())), X_WP});
  }
  std::vector<arms::Capsule> forearms;
  for (const observed::Forearm& forearm : exposure.forearms())
    forearms.push_back(CapsuleOf(forearm));
  const vision::Frame raw = scenery.Photograph(camera, postures, pieces, exposure.seed(), forearms);
  return Spoil(scenery.Correct(camera, raw), {exposure.noisy(), exposure.blank()}, exposure.seed());
}

}  // namespace tandem::sim
