#include "sim/piece.h"

#include <deque>
#include <numbers>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "vision/outline.h"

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

std::vector<btVector3> CornersOfPrism(const vision::Polygon& outline, double height) {
  const std::size_t count = std::min(outline.size(), kMostCornersFelt);
  std::vector<btVector3> corners;
  for (std::size_t i = 0; i < count; ++i) {
    const Eigen::Vector2d& corner = outline[i * outline.size() / count];
    for (const double z : {-0.5, 0.5}) corners.emplace_back(corner.x(), corner.y(), z * height);
  }
  return corners;
}

// The outermost points of a mesh's base and of its top, in as many directions as are felt.
std::vector<btVector3> CornersOfMesh(const arms::TriangleMesh& mesh) {
  constexpr float kSteep = 20;
  std::vector<btVector3> corners;
  for (std::size_t i = 0; i < kMostCornersFelt; ++i) {
    const float angle =
        2 * std::numbers::pi_v<float> * (static_cast<float>(i) + 0.1F) / kMostCornersFelt;
    for (const float z : {-kSteep, 0.0F, kSteep}) {
      const Eigen::Vector3f out(std::cos(angle), std::sin(angle), z);
      const auto extent = [&](const Eigen::Vector3f& p) { return out.dot(p); };
      const Eigen::Vector3f& p = *std::ranges::max_element(mesh.vertices, {}, extent);
      const btVector3 corner(p.x(), p.y(), p.z());
      if (std::ranges::count(corners, corner) == 0) corners.push_back(corner);
    }
  }
  return corners;
}

class HullShape final : public btConvexHullShape {
 public:
  explicit HullShape(const std::vector<btVector3>& corners) {
    btConvexHullShape::setMargin(kCollisionMargin);
    for (const btVector3& corner : corners) addPoint(corner);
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

class NotchedShape final : public btCompoundShape {
 public:
  NotchedShape(const vision::Polygon& outline, double height)
      : btCompoundShape(/*enableDynamicAabbTree=*/false) {
    for (const vision::Polygon& part : vision::ConvexPartsOf(outline)) {
      addChildShape(btTransform::getIdentity(), &parts_.emplace_back(CornersOfPrism(part, height)));
    }
  }

 private:
  std::deque<HullShape> parts_;
};

std::unique_ptr<btCollisionShape> SolidOf(const PieceDescription& piece) {
  const vision::Polygon outline = OutlineOf(piece);
  if (!vision::IsConvex(outline)) return std::make_unique<NotchedShape>(outline, piece.height);
  return std::make_unique<HullShape>(piece.mesh ? CornersOfMesh(*piece.mesh)
                                                : CornersOfPrism(outline, piece.height));
}

Appearance AppearanceOf(const PieceDescription& piece) {
  const std::vector<Eigen::Vector2d> outline = OutlineOf(piece);
  return {piece.shape.name, outline, piece.height,
          piece.mesh ? Mesh{*piece.mesh, piece.colour.cast<float>()}
                     : Prism(outline, piece.height, piece.colour)};
}

double ReachOf(const PieceDescription& piece) {
  double reach = std::hypot(piece.diameter / 2, piece.height / 2);
  if (!piece.mesh) return reach;
  for (const Eigen::Vector3f& p : piece.mesh->vertices) reach = std::max<double>(reach, p.norm());
  return reach;
}

// As if it were a prism, since a mesh need not be watertight.
double MassOf(const PieceDescription& piece) {
  return piece.density * vision::SignedArea(OutlineOf(piece)) * piece.height;
}

Eigen::Isometry3d StartingPose(const PieceDescription& piece) {
  return Eigen::Translation3d(piece.p_WS + piece.height / 2 * Eigen::Vector3d::UnitZ()) *
         Eigen::AngleAxisd(piece.yaw, Eigen::Vector3d::UnitZ());
}

}  // namespace

void PieceDescription::set_shape(const vision::Shape& given,
                                 const std::vector<robot::OwnShape>& own) {
  shape = given;
  const robot::OwnShape* sized = FindNamed(own, given.name);
  mesh = sized != nullptr ? sized->mesh : nullptr;
  if (sized == nullptr) return;
  diameter = 2 * sized->radius;
  height = sized->height;
}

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
      reach_(ReachOf(description)),
      body_(physics, {Part::Kind::kPiece, id}, SolidOf(description), MassOf(description),
            StartingPose(description)) {}

double Piece::yaw() const {
  const btVector3 x_W = body_.rigid().getWorldTransform().getBasis().getColumn(0);
  return std::atan2(x_W.y(), x_W.x());
}

Eigen::AlignedBox3d Piece::Bounds() const {
  btVector3 low;
  btVector3 high;
  body_.rigid().getAabb(low, high);
  return {ToEigen(low), ToEigen(high)};
}

void Piece::StillIfShivering() {
  constexpr double kLeastShift = 2e-4;
  constexpr double kLeastTurn = 0.01;
  constexpr int kStepsOfCalm = 125;
  if (held() || resting()) {
    calm_steps_ = 0;
    return;
  }
  const Eigen::Isometry3d X_WP = this->X_WP();
  if (!(X_WP.translation() - X_WP_calm_.translation()).isZero(kLeastShift) ||
      !(X_WP.linear() - X_WP_calm_.linear()).isZero(kLeastTurn)) {
    X_WP_calm_ = X_WP;
    calm_steps_ = 0;
  } else if (++calm_steps_ >= kStepsOfCalm) {
    body_.rigid().setActivationState(ISLAND_SLEEPING);
  }
}

bool Piece::resting() const {
  const btRigidBody& body = body_.rigid();
  return !held() && (body.getActivationState() != ACTIVE_TAG ||
                     body.getDeactivationTime() > gDeactivationTime);
}

}  // namespace tandem::sim
