#include "arms/trajectory.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace tandem::arms {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kPointsAnInterval = 4;
constexpr int kPointsAtRest = 3;

/// A moment on a spline.
struct Phase {
  int interval;  ///< Also the index of the first control point that shapes it.
  double share;  ///< How far through the interval, from 0 to 1.
};

Phase PhaseAt(const Trajectory& trajectory, double t) {
  const int count = trajectory.intervals();
  if (t >= trajectory.duration()) return {count - 1, 1};
  const double knots = t > 0 ? t / trajectory.knot_interval() : 0;
  const int interval = std::min(static_cast<int>(knots), count - 1);
  return {interval, knots - interval};
}

/// A derivative of position that a joint limits.
struct Rate {
  int order;
  const char* name;
  const char* per_time;  ///< What follows the unit of position.
  double JointLimits::* limit;
};

constexpr std::array kRates = {Rate{1, "a speed", "/s", &JointLimits::speed},
                               Rate{2, "an acceleration", "/s^2", &JointLimits::acceleration},
                               Rate{3, "a jerk", "/s^3", &JointLimits::jerk}};

/// The most that `rate` can be for one joint. The derivative of a B-spline is a B-spline whose
/// control points are the differences of the first's, so the largest of those bounds it.
double Peak(const Trajectory& trajectory, int joint, const Rate& rate) {
  VectorXd points = trajectory.control_points().row(joint);
  Eigen::Index count = points.size();
  for (int order = 0; order < rate.order; ++order) {
    --count;
    for (int i = 0; i < count; ++i) {
      points[i] = (points[i + 1] - points[i]) / trajectory.knot_interval();
    }
  }
  return points.head(count).cwiseAbs().maxCoeff();
}

std::optional<std::string> FindBrokenLimitOf(const Trajectory& trajectory, int index,
                                             const Joint& joint) {
  const JointLimits& limits = joint.limits;
  const char* const unit = joint.slides ? "m" : "rad";
  for (const double angle : trajectory.control_points().row(index)) {
    if (!std::isfinite(angle)) return fmt::format("{} is sent to {}", joint.name, angle);
    if (angle < limits.min || angle > limits.max) {
      return fmt::format("{0} reaches {1:.5g} {3}, beyond its limit of {2:.5g} {3}", joint.name,
                         angle, angle < limits.min ? limits.min : limits.max, unit);
    }
  }
  for (const Rate& rate : kRates) {
    if (const double peak = Peak(trajectory, index, rate); peak > limits.*rate.limit) {
      return fmt::format("{0} reaches {1} of {2:.5g} {4}{5}, beyond its limit of {3:.5g} {4}{5}",
                         joint.name, rate.name, peak, limits.*rate.limit, unit, rate.per_time);
    }
  }
  return std::nullopt;
}

bool RestsFrom(const MatrixXd& points, Eigen::Index first) {
  return points.col(first) == points.col(first + 1) && points.col(first) == points.col(first + 2);
}

/// How a motion's own clock runs down during a stop. Both values are functions of the share of the
/// stop that has passed.
struct Slowdown {
  double (*rate)(double);     ///< Of the clock: from 1 down to 0.
  double (*reading)(double);  ///< The integral of the rate.
};

// A steady fall stops soonest, but its onset is a jolt that only a high jerk limit allows.
constexpr Slowdown kSteady = {[](double u) { return 1 - u; },
                              [](double u) { return u - u * u / 2; }};
constexpr Slowdown kEased = {[](double u) { return 1 - u * u * (3 - 2 * u); },
                             [](double u) { return u - u * u * u * (1 - u / 2); }};

/// The control point that takes a spline through the place where `trajectory` is at time `t`, when
/// it passes at `rate` times the original pace. A cubic B-spline misses its control points by a
/// sixth of their second difference, so the point stands off by as much.
VectorXd ControlPointAt(const Trajectory& trajectory, double t, double rate) {
  const auto [first, share] = PhaseAt(trajectory, t);
  const MatrixXd& points = trajectory.control_points();
  const auto bend = [&](int i) {
    return points.col(i) - 2 * points.col(i + 1) + points.col(i + 2);
  };
  const VectorXd second_difference = (1 - share) * bend(first) + share * bend(first + 1);
  return trajectory.PostureAt(t) - rate * rate / 6 * second_difference;
}

/// The first `kept` control points of `trajectory`, and then a stop that takes `steps` more.
Trajectory StopAfter(const Trajectory& trajectory, int kept, int steps, const Slowdown& slowdown) {
  const double dt = trajectory.knot_interval();
  const double t_last_kept = (kept - 2) * dt;  // Control point i weighs most at knot i - 1.
  MatrixXd points(trajectory.dof(), kept + steps + kPointsAtRest - 1);
  points.leftCols(kept) = trajectory.control_points().leftCols(kept);
  for (int i = kept; i < points.cols(); ++i) {
    const double share = std::min(1.0, (i - kept + 1.0) / steps);
    const double t = t_last_kept + steps * dt * slowdown.reading(share);
    points.col(i) = ControlPointAt(trajectory, t, slowdown.rate(share));
  }
  return {dt, std::move(points)};
}

}  // namespace

Trajectory::Trajectory(double knot_interval, MatrixXd control_points)
    : knot_interval_(knot_interval), control_points_(std::move(control_points)) {
  if (!std::isfinite(knot_interval_) || knot_interval_ <= 0) {
    throw std::invalid_argument(
        fmt::format("a knot interval must be positive and finite, not {}", knot_interval_));
  }
  if (control_points_.cols() < kPointsAnInterval) {
    throw std::invalid_argument(fmt::format("a trajectory needs at least {} control points, not {}",
                                            kPointsAnInterval, control_points_.cols()));
  }
}

void Trajectory::Sample(double t, Eigen::Ref<VectorXd> q, Eigen::Ref<VectorXd> v) const noexcept {
  const auto [first, u] = PhaseAt(*this, t);
  const double w = 1 - u;
  for (int joint = 0; joint < dof(); ++joint) {
    // The cubic basis, written about the middle of the interval's points and in their differences,
    // so that an arm at rest is exactly on its control points.
    const auto c = control_points_.row(joint).segment<kPointsAnInterval>(first);
    const double before = c[1] - c[0];
    const double across = c[2] - c[1];
    const double after = c[3] - c[2];
    q[joint] =
        c[1] + u * across + (w * w * w * (across - before) + u * u * u * (after - across)) / 6;
    v[joint] =
        (across + (w * w * (before - across) + u * u * (after - across)) / 2) / knot_interval_;
  }
}

VectorXd Trajectory::PostureAt(double t) const {
  VectorXd q(dof());
  VectorXd v(dof());
  Sample(t, q, v);
  return q;
}

std::optional<std::string> FindBrokenLimit(const Trajectory& trajectory, const ArmModel& model) {
  if (trajectory.dof() != model.dof()) {
    return fmt::format("the trajectory moves {} joints, but {} has {}", trajectory.dof(),
                       model.name, model.dof());
  }
  for (int i = 0; i < model.dof(); ++i) {
    if (auto broken = FindBrokenLimitOf(trajectory, i, model.joints[i])) return broken;
  }
  const MatrixXd& points = trajectory.control_points();
  if (!RestsFrom(points, 0)) return "the trajectory does not start at rest";
  if (!RestsFrom(points, points.cols() - kPointsAtRest))
    return "the trajectory does not end at rest";
  return std::nullopt;
}

double StretchNeeded(const Trajectory& trajectory, const ArmModel& model) {
  double stretch = 0;
  for (int i = 0; i < model.dof(); ++i) {
    for (const Rate& rate : kRates) {
      const double excess = Peak(trajectory, i, rate) / model.joints[i].limits.*rate.limit;
      stretch = std::max(stretch, std::pow(excess, 1.0 / rate.order));
    }
  }
  return stretch;
}

Trajectory Brake(const Trajectory& trajectory, double t, const ArmModel& model) {
  constexpr int kLadderFineness = 10;  // Each try is about a tenth longer than the last.

  const int kept = PhaseAt(trajectory, t).interval + kPointsAnInterval;
  const Eigen::Index steps_to_end = trajectory.control_points().cols() - kept - (kPointsAtRest - 1);
  for (int steps = 1; steps < steps_to_end; steps += 1 + steps / kLadderFineness) {
    for (const Slowdown& slowdown : {kSteady, kEased}) {
      Trajectory stop = StopAfter(trajectory, kept, steps, slowdown);
      if (!FindBrokenLimit(stop, model)) return stop;
    }
  }
  return trajectory;
}

}  // namespace tandem::arms
