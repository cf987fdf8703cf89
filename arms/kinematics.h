#pragma once

#include <vector>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "arms/geometry.h"
#include "arms/model.h"
#include "arms/tool.h"

namespace tandem::arms {

/// One angle a joint, viewed in place: a vector, or a column of a matrix.
using Posture = Eigen::Ref<const Eigen::VectorXd>;

/// Takes joint speeds to the velocity of the tip (the top rows) and its angular velocity, in W.
using Jacobian = Eigen::Matrix<double, 6, Eigen::Dynamic>;

/// A capsule in W, and the link that it belongs to.
struct LinkCapsule : Capsule {
  int link = 0;  ///< An index into the model's links, or `Kinematics::tool_link()`.
};

/// Where the parts of an arm are in the world W, given the angles of its joints.
/// Every function throws std::invalid_argument if `q` does not hold one angle a joint.
class Kinematics {
 public:
  /// `X_WB` is the pose of the base link. `model` must have one more link than it has joints.
  Kinematics(ArmModel model, const Eigen::Isometry3d& X_WB, const Tool& tool);

  [[nodiscard]] const ArmModel& model() const { return model_; }
  [[nodiscard]] const Eigen::Isometry3d& X_WB() const { return X_WB_; }
  [[nodiscard]] const Tool& tool() const { return tool_; }
  [[nodiscard]] int dof() const { return model_.dof(); }

  /// Among capsules, the tool counts as one more link after the last.
  [[nodiscard]] int tool_link() const { return dof() + 1; }

  /// No part of the arm or its tool is ever further than this from B.
  [[nodiscard]] double Span() const;

  /// The pose of the tool's tip.
  [[nodiscard]] Eigen::Isometry3d X_WT(const Posture& q) const;

  /// The pose of the tool's tip, with its Jacobian written to `jacobian`.
  Eigen::Isometry3d X_WT(const Posture& q, Jacobian& jacobian) const;

  /// X_WL of each of the model's links, the base first.
  [[nodiscard]] std::vector<Eigen::Isometry3d> LinkPoses(const Posture& q) const;

  /// Capsules that enclose the arm, always in the same order: the base's first, the tool's last.
  /// The tool's stop short of the tip by its compliance, so a gentle touch is no collision. A
  /// Hand has one round its body, and then some round all the space that its fingers can take.
  [[nodiscard]] std::vector<LinkCapsule> Capsules(const Posture& q) const;

  /// The same, into storage that a caller in a loop can use again.
  void Capsules(const Posture& q, std::vector<LinkCapsule>& capsules) const;

 private:
  /// Calls `visit(link, X_WL)` for each link from the base out, and returns X_WT.
  template <typename Visitor>
  Eigen::Isometry3d WalkChain(const Posture& q, Visitor visit) const;

  ArmModel model_;
  Eigen::Isometry3d X_WB_;
  Tool tool_;
  Eigen::Isometry3d X_LT_;              ///< The tip, on the last link.
  std::vector<Capsule> tool_capsules_;  ///< In T.
};

}  // namespace tandem::arms
