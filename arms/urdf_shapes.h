#pragma once

#include "arms/urdf.h"
#include "arms/urdf_document.h"

namespace tandem::arms {

[[nodiscard]] inline Eigen::Vector3d ToEigen(const urdf::Vector3& v) { return {v.x, v.y, v.z}; }

[[nodiscard]] inline Eigen::Isometry3d ToEigen(const urdf::Pose& pose) {
  const urdf::Rotation& r = pose.rotation;
  return Eigen::Translation3d(ToEigen(pose.position)) * Eigen::Quaterniond(r.w, r.x, r.y, r.z);
}

/// Gives `link` the visuals and the capsules of `part`, whose frame is U. A part with only one kind
/// of shape has it serve for both.
void AddShapes(const UrdfDocument& document, const UrdfOptions& options, const urdf::Link& part,
               const Eigen::Isometry3d& X_LU, Link& link);

}  // namespace tandem::arms
