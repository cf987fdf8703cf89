#pragma once

#include <numbers>
#include <optional>
#include <vector>

#include "arms/collision.h"

// Choosing among the postures in which a tool points down at a point.
namespace tandem::arms {

/// How a tool that points down is turned about the vertical.
struct Heading {
  /// From W's x to the line on which a Hand's fingers close, or would if the tool were one.
  double angle = 0;
  double period = std::numbers::pi;  ///< A turn by any multiple of this does as well.
};

/// The `angle` of a tool with that pose.
[[nodiscard]] double HeadingOf(const Eigen::Isometry3d& X_WT);

/// `q` with the tool turned about the vertical by as little as gives it `heading`, if it can be.
[[nodiscard]] std::optional<Eigen::VectorXd> Turned(const Kinematics& arm, const Eigen::VectorXd& q,
                                                    const Heading& heading);

/// `q`, swung about the first joint that turns so that the tip lies in the direction of `p_W`, or
/// as nearly so as the joint allows.
[[nodiscard]] Eigen::VectorXd Facing(const Kinematics& arm, Eigen::VectorXd q,
                                     const Eigen::Vector3d& p_W);

/// A natural posture in which the tool points down at `p_WT`, to serve as a planner's `q_rest`:
/// facing the point, elbow up, far from the limits, and clear of `obstacles` if any such posture
/// is. Nothing if the point is out of reach.
[[nodiscard]] std::optional<Eigen::VectorXd> FindRestPosture(
    const Kinematics& arm, const Eigen::Vector3d& p_WT,
    const std::vector<Obstacle>& obstacles = {});

}  // namespace tandem::arms
