#include "arms/kinematics.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "arms/hand.h"

namespace tandem::arms {
namespace {

using Eigen::Isometry3d;
using Eigen::Vector3d;

std::vector<Capsule> CapsulesOfHand(const Tool& tool) {
  constexpr double kBodyRadius = 0.04;
  constexpr double kBodyHalfSpan = 0.075;
  const double body_z = hand::kBodyDepth - kBodyRadius - tool.length;
  const double radius = std::hypot(hand::kFingerBreadth, hand::kFingerThickness) / 2;
  const double y = hand::FingerAt(hand::kOpening, 1);
  const double z = -tool.compliance - radius;
  const Isometry3d X_TH = hand::X_TH();
  return {X_TH * Capsule{{0, -kBodyHalfSpan, body_z}, {0, kBodyHalfSpan, body_z}, kBodyRadius},
          X_TH * Capsule{{0, -y, body_z}, {0, -y, z}, radius},
          X_TH * Capsule{{0, y, body_z}, {0, y, z}, radius},
          X_TH * Capsule{{0, -y, z}, {0, y, z}, radius}};
}

/// In the frame of the tool's tip.
std::vector<Capsule> CapsulesOf(const Tool& tool) {
  if (tool.kind == Tool::Kind::kNone) return {};
  if (tool.kind == Tool::Kind::kHand) return CapsulesOfHand(tool);
  const double radius = std::max(tool.radius, tool.stem_radius);
  const double short_of_tip = tool.compliance + radius;
  return {{Vector3d(0, 0, -std::max(tool.length, short_of_tip)), Vector3d(0, 0, -short_of_tip),
           radius}};
}

}  // namespace

Kinematics::Kinematics(ArmModel model, const Isometry3d& X_WB, const Tool& tool)
    : model_(std::move(model)),
      X_WB_(X_WB),
      tool_(tool),
      X_LT_(model_.X_LF * Eigen::Translation3d(0, 0, tool.length)),
      tool_capsules_(CapsulesOf(tool)) {}

template <typename Visitor>
Isometry3d Kinematics::WalkChain(const Posture& q, Visitor visit) const {
  if (q.size() != dof()) {
    throw std::invalid_argument(
        fmt::format("a posture has {} angles, but {} has {} joints", q.size(), model_.name, dof()));
  }
  Isometry3d X_WL = X_WB_;
  visit(0, X_WL);
  for (int i = 0; i < dof(); ++i) {
    const Joint& joint = model_.joints[i];
    const double angle = joint.slides ? 0 : q[i];
    const Eigen::Matrix3d R_PL =
        joint.X_PJ.linear() * Eigen::AngleAxisd(angle, joint.axis).matrix();
    X_WL.translate(joint.X_PJ.translation()).rotate(R_PL);
    if (joint.slides) X_WL.translate(q[i] * joint.axis);
    visit(i + 1, X_WL);
  }
  return X_WL * X_LT_;
}

double Kinematics::Span() const {
  constexpr double kWidestTool = 0.12;
  double to_link = 0;
  double span = 0;
  for (int i = 0; i <= dof(); ++i) {
    for (const Capsule& capsule : model_.links[i].capsules) {
      span =
          std::max(span, to_link + std::max(capsule.a.norm(), capsule.b.norm()) + capsule.radius);
    }
    if (i == dof()) break;
    const Joint& joint = model_.joints[i];
    to_link += joint.X_PJ.translation().norm();
    if (joint.slides) to_link += std::max(-joint.limits.min, joint.limits.max);
  }
  return std::max(span, to_link + X_LT_.translation().norm() + kWidestTool);
}

Isometry3d Kinematics::X_WT(const Posture& q) const {
  return WalkChain(q, [](int, const Isometry3d&) {});
}

Isometry3d Kinematics::X_WT(const Posture& q, Jacobian& jacobian) const {
  // A joint moves the tip at axis x (p_WT - p_WL). The tip is known last, so that term comes after.
  jacobian.resize(Eigen::NoChange, dof());
  const Isometry3d X_WT = WalkChain(q, [&](int link, const Isometry3d& X_WL) {
    if (link == 0) return;
    const Vector3d axis_W = X_WL.linear() * model_.joints[link - 1].axis;
    jacobian.col(link - 1).head<3>() = -axis_W.cross(X_WL.translation());
    jacobian.col(link - 1).tail<3>() = axis_W;
    if (model_.joints[link - 1].slides) jacobian.col(link - 1) << axis_W, Vector3d::Zero();
  });
  for (auto column : jacobian.colwise()) {
    column.head<3>() += column.tail<3>().cross(X_WT.translation());
  }
  return X_WT;
}

std::vector<Isometry3d> Kinematics::LinkPoses(const Posture& q) const {
  std::vector<Isometry3d> poses(model_.links.size());
  WalkChain(q, [&](int link, const Isometry3d& X_WL) { poses[link] = X_WL; });
  return poses;
}

std::vector<LinkCapsule> Kinematics::Capsules(const Posture& q) const {
  std::vector<LinkCapsule> capsules;
  Capsules(q, capsules);
  return capsules;
}

void Kinematics::Capsules(const Posture& q, std::vector<LinkCapsule>& capsules) const {
  capsules.clear();
  const Isometry3d X_WT = WalkChain(q, [&](int link, const Isometry3d& X_WL) {
    for (const Capsule& capsule_L : model_.links[link].capsules) {
      capsules.push_back({X_WL * capsule_L, link});
    }
  });
  for (const Capsule& capsule_T : tool_capsules_)
    capsules.push_back({X_WT * capsule_T, tool_link()});
}

}  // namespace tandem::arms
