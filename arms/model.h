#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "arms/geometry.h"
#include "arms/mesh.h"

// The plain description of a serial arm. Units are SI. L is a link's frame, and B the base link's.
namespace tandem::arms {

/// All but `min` and `max` are positive, and hold in both directions.
struct JointLimits {
  double min = 0;  ///< Minus infinity for a continuous joint.
  double max = 0;  ///< Infinity for a continuous joint.
  double speed = 0;
  double acceleration = 0;
  double jerk = 0;
  double effort = 0;

  /// The angle furthest from both ends; zero for a continuous joint.
  [[nodiscard]] double middle() const { return std::isfinite(max - min) ? (min + max) / 2 : 0; }
};

/// A joint that turns, or slides. Its frame J is that of the link that it carries, at zero.
struct Joint {
  std::string name;
  Eigen::Isometry3d X_PJ = Eigen::Isometry3d::Identity();  ///< P is the link before it.
  Eigen::Vector3d axis = Eigen::Vector3d::UnitZ();         ///< A unit vector in J.
  JointLimits limits;
  bool slides = false;  ///< If so, its "angle" is a length, and its effort a force.
};

/// A shape to draw, centred on its own frame V.
struct Visual {
  struct Box {
    Eigen::Vector3d size;
  };
  struct Cylinder {
    double radius;
    double length;  ///< Along z.
  };
  struct Sphere {
    double radius;
  };
  using Mesh = std::shared_ptr<const TriangleMesh>;
  using Shape = std::variant<Box, Cylinder, Sphere, Mesh>;

  Shape shape;
  Eigen::Isometry3d X_LV = Eigen::Isometry3d::Identity();
  Eigen::Vector3d colour = Eigen::Vector3d::Ones();  ///< Red, green and blue, from 0 to 1.
};

/// A rigid body, with everything that is fixed to it.
struct Link {
  std::string name;
  double mass = 0;
  Eigen::Vector3d p_LC = Eigen::Vector3d::Zero();     ///< Its centre of mass.
  Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero();  ///< About the centre of mass, in L's axes.
  std::vector<Capsule> capsules;                      ///< In L. Together they enclose the link.
  std::vector<Visual> visuals;
};

/// A chain in which `joints[i]` turns `links[i + 1]` against `links[i]`.
struct ArmModel {
  std::string name;
  std::vector<Joint> joints;
  std::vector<Link> links;  ///< One more than there are joints, the base first.
  Eigen::Isometry3d X_LF = Eigen::Isometry3d::Identity();  ///< The flange, on the last link.

  [[nodiscard]] int dof() const { return static_cast<int>(joints.size()); }

  /// The posture with every joint in the middle of its range.
  [[nodiscard]] Eigen::VectorXd q_middle() const {
    return Eigen::VectorXd::NullaryExpr(dof(),
                                        [&](Eigen::Index i) { return joints[i].limits.middle(); });
  }
};

}  // namespace tandem::arms
