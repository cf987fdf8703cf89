#pragma once

#include <optional>
#include <string>

#include <Eigen/Core>

#include "arms/model.h"

namespace tandem::arms {

/// A motion of the joints: a uniform cubic B-spline, with time counted from its start.
///
/// Knot interval i is shaped by control points i to i + 3, and never leaves their convex hull.
/// Its speed, acceleration and jerk are bounded by their differences, so limits can be proved for
/// the whole motion without sampling it. Three equal control points in a row are a moment of rest.
class Trajectory {
 public:
  /// `control_points` has a row for each joint and a column for each point.
  /// @throws std::invalid_argument unless `knot_interval` is positive and finite, and there are at
  /// least four control points.
  Trajectory(double knot_interval, Eigen::MatrixXd control_points);

  [[nodiscard]] double knot_interval() const { return knot_interval_; }
  [[nodiscard]] const Eigen::MatrixXd& control_points() const { return control_points_; }
  [[nodiscard]] int dof() const { return static_cast<int>(control_points_.rows()); }
  [[nodiscard]] int intervals() const { return static_cast<int>(control_points_.cols()) - 3; }
  [[nodiscard]] double duration() const { return intervals() * knot_interval_; }

  /// Writes the angles and speeds at time `t`, which is clamped to the duration. `q` and `v` must
  /// have `dof()` elements already. Neither allocates nor throws, so a control loop may call it.
  void Sample(double t, Eigen::Ref<Eigen::VectorXd> q,
              Eigen::Ref<Eigen::VectorXd> v) const noexcept;

  /// The angles at time `t`, for callers that may allocate.
  [[nodiscard]] Eigen::VectorXd PostureAt(double t) const;
  [[nodiscard]] Eigen::VectorXd q_start() const { return PostureAt(0); }
  [[nodiscard]] Eigen::VectorXd q_end() const { return PostureAt(duration()); }

 private:
  double knot_interval_;
  Eigen::MatrixXd control_points_;
};

/// Why the arm must not follow `trajectory`, or nothing if it may. Refuses a position, speed,
/// acceleration or jerk beyond a joint's limit, naming the joint, the value and the limit; a wrong
/// number of joints; a value that is not finite; and a start or an end that is not at rest.
[[nodiscard]] std::optional<std::string> FindBrokenLimit(const Trajectory& trajectory,
                                                         const ArmModel& model);

/// The factor by which the knot interval must grow for speeds, accelerations and jerks to be within
/// the limits: 1 or less if they are already. The numbers of joints must agree.
[[nodiscard]] double StretchNeeded(const Trajectory& trajectory, const ArmModel& model);

/// The same motion up to time `t`, on the same time base, and then a stop along the same path as
/// soon as the limits allow. It never goes further along the path than `trajectory`, and is
/// `trajectory` itself when that stops soonest. `trajectory` must be within the limits.
[[nodiscard]] Trajectory Brake(const Trajectory& trajectory, double t, const ArmModel& model);

}  // namespace tandem::arms
