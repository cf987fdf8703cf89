#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace tandem::arms {

/// Every point within `radius` of the segment from `a` to `b`. A sphere, if the two are the same.
struct Capsule {
  Eigen::Vector3d a = Eigen::Vector3d::Zero();
  Eigen::Vector3d b = Eigen::Vector3d::Zero();
  double radius = 0;
};

/// Takes a capsule written in frame B to frame A.
[[nodiscard]] inline Capsule operator*(const Eigen::Isometry3d& X_AB, const Capsule& capsule_B) {
  return {X_AB.linear() * capsule_B.a + X_AB.translation(),
          X_AB.linear() * capsule_B.b + X_AB.translation(), capsule_B.radius};
}

/// The smallest axis-aligned box that holds the capsule.
[[nodiscard]] inline Eigen::AlignedBox3d BoundsOf(const Capsule& capsule) {
  return {capsule.a.cwiseMin(capsule.b).array() - capsule.radius,
          capsule.a.cwiseMax(capsule.b).array() + capsule.radius};
}

/// The gap between two surfaces; negative if the capsules overlap.
[[nodiscard]] double Distance(const Capsule& one, const Capsule& other);

/// The gap between two surfaces; negative if the shapes overlap, down to minus the radius.
[[nodiscard]] double Distance(const Capsule& capsule, const Eigen::AlignedBox3d& box);

}  // namespace tandem::arms
