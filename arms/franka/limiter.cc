#include "arms/franka/limiter.h"

#include <algorithm>
#include <cmath>

#include "arms/franka/margins.h"
#include "arms/franka/panda.h"

namespace tandem::arms::franka {

Limiter::Limiter()
    : speed_(kUtmostSpeed * PandaLimits(&JointLimits::speed)),
      acceleration_(kUtmost.acceleration * PandaLimits(&JointLimits::acceleration)),
      jerk_(kUtmost.jerk * PandaLimits(&JointLimits::jerk)) {}

Joints Limiter::Steer(const RobotState& state, const Reference& reference) const noexcept {
  // Of a critically damped spring, in rad/s. It is stable even if only one command in 20 arrives.
  constexpr double kFrequency = 25;

  const Joints least = (-acceleration_).max((-speed_ - state.dq_d) / kCoastingTime);
  const Joints most = acceleration_.min((speed_ - state.dq_d) / kCoastingTime);
  const Joints planned = reference.acceleration().max(least).min(most);
  const Joints pull = kFrequency * kFrequency * (reference.q() - state.q_d) +
                      2 * kFrequency * (reference.velocity() - state.dq_d);

  // Coasting puts the arm ahead of its time or behind, but hardly beside its path. One share for
  // all joints keeps it so, where clipping each would not.
  double share = 1;
  for (int i = 0; i < kJoints; ++i) {
    const double room = pull[i] > 0 ? most[i] - planned[i] : planned[i] - least[i];
    if (share * std::abs(pull[i]) > room) share = room / std::abs(pull[i]);
  }

  const Joints change = jerk_ * kCycle;
  const Joints acceleration =
      (planned + share * pull).max(state.ddq_d - change).min(state.ddq_d + change);
  return state.q_d + (state.dq_d + acceleration * kCycle) * kCycle;
}

}  // namespace tandem::arms::franka
