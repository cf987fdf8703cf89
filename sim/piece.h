#pragma once

#include <string>

#include "agents/robot/cell/cell.h"
#include "sim/physics.h"
#include "sim/render/mesh.h"
#include "vision/shape.h"

namespace tandem::sim {

/// A piece that stands on a surface. It is a prism, unless it has a mesh.
struct PieceDescription {
  vision::Shape shape;
  double diameter = 0.05;  ///< Of the circle round its outline.
  double height = 0.03;
  Eigen::Vector3d p_WS = Eigen::Vector3d::Zero();  ///< The centre of its base.
  double yaw = 0;
  Eigen::Vector3d colour = Eigen::Vector3d::UnitX();
  double density = 650;  ///< Beech.
  arms::Visual::Mesh mesh;

  /// Gives it that shape, and with one of the cell's `own` its size as well.
  void set_shape(const vision::Shape& given, const std::vector<robot::OwnShape>& own);
};

/// A strong colour, at `hue` radians round the wheel.
[[nodiscard]] Eigen::Vector3d ColourAt(double hue);

/// A point on the floor plan, for people.
[[nodiscard]] std::string DescribePoint(const Eigen::Vector2d& p_WQ);

/// What a piece is, wherever it lies. Its frame P is at its centre.
struct Appearance {
  std::string shape;
  std::vector<Eigen::Vector2d> outline;
  double height;
  Mesh mesh;
};

/// A rigid body, which only the physics and the user move. Its frame P is at its centre.
class Piece {
 public:
  Piece(Physics& physics, int id, const PieceDescription& description);

  /// As it was made, with the place where it then stood.
  [[nodiscard]] const PieceDescription& description() const { return description_; }
  [[nodiscard]] const std::string& shape() const { return appearance_->shape; }
  [[nodiscard]] const std::shared_ptr<const Appearance>& appearance() const { return appearance_; }
  [[nodiscard]] double radius() const { return description_.diameter / 2; }
  /// No point of it is further from its centre than this.
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] Eigen::AlignedBox3d Bounds() const;
  [[nodiscard]] Eigen::Isometry3d X_WP() const {
    return ToEigen(body_.rigid().getWorldTransform());
  }
  [[nodiscard]] Eigen::Vector3d p_WP() const {
    return ToEigen(body_.rigid().getCenterOfMassPosition());
  }
  /// Whether a tool holds it, which is what keeps a body from ever sleeping.
  [[nodiscard]] bool held() const {
    return body_.rigid().getActivationState() == DISABLE_DEACTIVATION;
  }
  /// Whether it has lain still for a moment, in no tool's hold.
  [[nodiscard]] bool resting() const;

  /// About the vertical, from W's x.
  [[nodiscard]] double yaw() const;

  /// It keeps its speed.
  void Shift(const Eigen::Vector3d& offset_W) { body_.rigid().translate(ToBullet(offset_W)); }
  /// A piece at rest does not notice that what it lay on has gone.
  void Wake() { body_.rigid().activate(); }
  /// To be called at each step. Bullet can lose and find a corner's contact for ever, so that a
  /// piece rocks by a hair. This puts such a one to sleep.
  void StillIfShivering();

 private:
  PieceDescription description_;
  std::shared_ptr<const Appearance> appearance_;
  double reach_;
  Body body_;
  Eigen::Isometry3d X_WP_calm_ = Eigen::Isometry3d::Identity();
  int calm_steps_ = 0;
};

}  // namespace tandem::sim
