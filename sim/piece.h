#pragma once

#include <string>

#include "sim/physics.h"
#include "sim/render/mesh.h"
#include "vision/shape.h"

namespace tandem::sim {

/// A prism that stands on a surface.
struct PieceDescription {
  vision::Shape shape;
  double diameter = 0.05;  ///< Of the circle round its outline.
  double height = 0.03;
  Eigen::Vector3d p_WS = Eigen::Vector3d::Zero();  ///< The centre of its base.
  double yaw = 0;
  Eigen::Vector3d colour = Eigen::Vector3d::UnitX();
  double density = 650;  ///< Beech.
};

/// A rigid body, which only the physics moves. Its frame P is at its centre.
class Piece {
 public:
  Piece(Physics& physics, int id, const PieceDescription& description);

  [[nodiscard]] const std::string& shape() const { return shape_; }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] Eigen::Isometry3d X_WP() const {
    return ToEigen(body_.rigid().getWorldTransform());
  }
  [[nodiscard]] Eigen::Vector3d p_WP() const {
    return ToEigen(body_.rigid().getCenterOfMassPosition());
  }
  /// Whether it is on a cup, which is what keeps a body from ever sleeping.
  [[nodiscard]] bool held() const {
    return body_.rigid().getActivationState() == DISABLE_DEACTIVATION;
  }
  /// Whether it has lain still for a moment, on something other than a cup.
  [[nodiscard]] bool resting() const;

 private:
  std::string shape_;
  Mesh mesh_;
  Body body_;
};

}  // namespace tandem::sim
