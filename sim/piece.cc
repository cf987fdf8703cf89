#include "sim/piece.h"

namespace tandem::sim {
namespace {

Mesh MeshOf(const PieceDescription& piece) {
  std::vector<Eigen::Vector2d> outline = piece.shape.outline;
  for (Eigen::Vector2d& corner : outline) corner *= piece.diameter / 2;
  return Prism(outline, piece.height, piece.colour);
}

std::unique_ptr<btCollisionShape> HullOf(const Mesh& mesh) {
  auto hull = std::make_unique<btConvexHullShape>();
  hull->setMargin(kCollisionMargin);
  for (const Eigen::Vector3f& p : mesh.vertices) hull->addPoint({p.x(), p.y(), p.z()}, false);
  hull->recalcLocalAabb();
  // With its faces known, a piece rests on a whole face at once instead of rocking onto it.
  hull->initializePolyhedralFeatures();
  return hull;
}

double VolumeOf(const Mesh& mesh) {
  double sixfold = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    sixfold += mesh.vertices[i].dot(mesh.vertices[j].cross(mesh.vertices[k]));
  }
  return sixfold / 6;
}

Eigen::Isometry3d StartingPose(const PieceDescription& piece) {
  return Eigen::Translation3d(piece.p_WS + piece.height / 2 * Eigen::Vector3d::UnitZ()) *
         Eigen::AngleAxisd(piece.yaw, Eigen::Vector3d::UnitZ());
}

}  // namespace

Piece::Piece(Physics& physics, int id, const PieceDescription& description)
    : shape_(description.shape.name),
      mesh_(MeshOf(description)),
      body_(physics, {Part::Kind::kPiece, id}, HullOf(mesh_), description.density * VolumeOf(mesh_),
            StartingPose(description)) {}

bool Piece::resting() const {
  const btRigidBody& body = body_.rigid();
  return !held() && (body.getActivationState() != ACTIVE_TAG ||
                     body.getDeactivationTime() > gDeactivationTime);
}

}  // namespace tandem::sim
