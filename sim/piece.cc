#include "sim/piece.h"

#include <numbers>

#include <fmt/format.h>

namespace tandem::sim {
namespace {

// Bullet keeps four points of a contact. Given many corners close together, it keeps choosing
// others, and the piece shivers and never sleeps. So a circle is an octagon to the touch.
constexpr std::size_t kMostCornersFelt = 8;

std::vector<Eigen::Vector2d> OutlineOf(const PieceDescription& piece) {
  std::vector<Eigen::Vector2d> outline = piece.shape.outline;
  for (Eigen::Vector2d& corner : outline) corner *= piece.diameter / 2;
  return outline;
}

class PrismShape final : public btConvexHullShape {
 public:
  explicit PrismShape(const PieceDescription& piece) {
    const std::vector<Eigen::Vector2d> outline = OutlineOf(piece);
    const std::size_t corners = std::min(outline.size(), kMostCornersFelt);
    btConvexHullShape::setMargin(kCollisionMargin);
    for (std::size_t i = 0; i < corners; ++i) {
      const Eigen::Vector2d& corner = outline[i * outline.size() / corners];
      for (const double z : {-0.5, 0.5}) addPoint({corner.x(), corner.y(), z * piece.height});
    }
    // With its faces known, a piece rests on a whole face at once instead of rocking onto it.
    btConvexHullShape::initializePolyhedralFeatures();
  }

  // Bullet would turn the piece's own box, which then meets its neighbours' and keeps them awake.
  void getAabb(const btTransform& X_WP, btVector3& low, btVector3& high) const override {
    low = high = X_WP.getOrigin();
    for (int i = 0; i < getNumPoints(); ++i) {
      low.setMin(X_WP * getScaledPoint(i));
      high.setMax(X_WP * getScaledPoint(i));
    }
  }
};

Appearance AppearanceOf(const PieceDescription& piece) {
  const std::vector<Eigen::Vector2d> outline = OutlineOf(piece);
  return {piece.shape.name, outline, piece.height, Prism(outline, piece.height, piece.colour)};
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

Eigen::Vector3d ColourAt(double hue) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const Eigen::Array3d phases(hue, hue - kTurn / 3, hue + kTurn / 3);
  return 0.5 + 0.42 * phases.unaryExpr([](double phase) { return std::cos(phase); });
}

std::string DescribePoint(const Eigen::Vector2d& p_WQ) {
  return fmt::format("({:.2f}, {:.2f})", p_WQ.x(), p_WQ.y());
}

Piece::Piece(Physics& physics, int id, const PieceDescription& description)
    : description_(description),
      appearance_(std::make_shared<Appearance>(AppearanceOf(description))),
      body_(physics, {Part::Kind::kPiece, id}, std::make_unique<PrismShape>(description),
            description.density * VolumeOf(appearance_->mesh), StartingPose(description)) {}

Eigen::AlignedBox3d Piece::Bounds() const {
  btVector3 low;
  btVector3 high;
  body_.rigid().getAabb(low, high);
  return {ToEigen(low), ToEigen(high)};
}

bool Piece::resting() const {
  const btRigidBody& body = body_.rigid();
  return !held() && (body.getActivationState() != ACTIVE_TAG ||
                     body.getDeactivationTime() > gDeactivationTime);
}

}  // namespace tandem::sim
