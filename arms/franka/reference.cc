#include "arms/franka/reference.h"

#include <algorithm>
#include <utility>

#include "arms/franka/margins.h"
#include "arms/franka/panda.h"

namespace tandem::arms::franka {
namespace {

double FastestFlangeSpeed(const Trajectory& trajectory) {
  Eigen::VectorXd q(kJoints);
  Eigen::VectorXd v(kJoints);
  Jacobian jacobian;
  double fastest = 0;
  for (int knot = 0; knot < trajectory.intervals(); ++knot) {
    trajectory.Sample(knot * trajectory.knot_interval(), q, v);
    PandaKinematics().X_WT(q, jacobian);
    fastest = std::max(fastest, jacobian.topRows<3>().lazyProduct(v).norm());
  }
  return fastest;
}

double CruisingPace(const Trajectory& trajectory) {
  ArmModel derated = PandaKinematics().model();
  for (Joint& joint : derated.joints) {
    JointLimits& limits = joint.limits;
    limits.acceleration *= kCruising.acceleration;
    limits.jerk *= kCruising.jerk;
    limits.speed = kUtmostSpeed * limits.speed - kCoastingTime * limits.acceleration;
  }
  return 1 / std::max({1.0, StretchNeeded(trajectory, derated),
                       FastestFlangeSpeed(trajectory) / kCruisingFlangeSpeed});
}

}  // namespace

Reference::Reference(Trajectory trajectory)
    : trajectory_(std::move(trajectory)),
      braking_acceleration_(kBraking.acceleration * PandaLimits(&JointLimits::acceleration)),
      braking_jerk_(kBraking.jerk * PandaLimits(&JointLimits::jerk)),
      pace_(CruisingPace(trajectory_)),
      q_before_(trajectory_.q_start()),
      q_(q_before_),
      q_next_(q_before_) {}

void Reference::Advance() noexcept {
  q_before_ = std::exchange(q_, q_next_);
  time_ = time_next_;
  if (braking_) SlowDown();
  time_next_ = std::min(time_ + pace_ * kCycle, trajectory_.duration());
  trajectory_.Sample(time_next_, q_next_, slope_);
}

// A joint's acceleration is bend * pace^2 - slope * slowing. Cruising keeps the first term within
// less than braking may use, so some slowing is always allowed.
void Reference::SlowDown() noexcept {
  constexpr double kFadingTime = 0.005;  // The last of the pace dies away, so as not to jolt.
  constexpr double kStandstill = 1e-4;
  constexpr double kInstant = 1e-5;

  Joints q_ahead;
  Joints slope_ahead;
  trajectory_.Sample(time_ + kInstant, q_ahead, slope_ahead);
  const Joints bend = (slope_ahead - slope_) / kInstant;

  // A joint that stands still sets no bound: these are infinite for it.
  const Joints by_acceleration =
      (braking_acceleration_ + slope_.sign() * bend * pace_ * pace_) / slope_.abs();
  const Joints by_jerk = slowing_ + braking_jerk_ * kCycle / slope_.abs();
  slowing_ = std::min({by_acceleration.minCoeff(), by_jerk.minCoeff(), pace_ / kFadingTime});
  pace_ -= slowing_ * kCycle;
  if (pace_ < kStandstill) pace_ = 0;
}

}  // namespace tandem::arms::franka
