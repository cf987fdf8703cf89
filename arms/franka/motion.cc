#include "arms/franka/motion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "arms/franka/panda.h"

namespace tandem::arms::franka {
namespace {

// The most that a joint may lead or trail the reference. One burst of 19 losses stays within it.
constexpr double kMostStray = 0.05;
// In cycles. An arm that gets only a few of its commands can hover about its goal for ever.
constexpr int kLongestSettling = 2000;

bool Within(const Joints& values, double bound) { return values.abs().maxCoeff() <= bound; }

// Near and slow enough to stop in one cycle, with a fraction of the jerk that is allowed.
bool HasSettled(const RobotState& state, const Reference& reference) {
  return reference.ended() && Within(state.q_d - reference.q(), 1e-5) && Within(state.dq_d, 2e-4) &&
         Within(state.ddq_d, 0.2);
}

// So still that the last command holds good however many times it is lost.
bool IsAtRest(const RobotState& state) {
  return Within(state.dq_d, 1e-6) && Within(state.ddq_d, 1e-3);
}

}  // namespace

Motion::Motion(Trajectory trajectory, Until until, double contact_force)
    : until_(until),
      contact_force_(contact_force),
      panda_(PandaKinematics()),
      reference_(std::move(trajectory)),
      progress_({.q = reference_.q(), .q_commanded = reference_.q()}) {}

void Motion::Brake(Ending why) noexcept {
  Ending none_yet = Ending::kArrived;
  ending_.compare_exchange_strong(none_yet, why);
}

Command Motion::Step(const RobotState& state) noexcept {
  constexpr int kCyclesInRate = 100;  // Before these, the arm's figure counts some never sent.

  const Command command = first_cycle_ ? Continue(state) : Start(state);
  if (state.cycle - *first_cycle_ > kCyclesInRate) {
    success_rate_ = std::min(success_rate_, state.success_rate);
  }
  progress_.Write({state.q, command.q, reference_.elapsed(), success_rate_});
  return command;
}

Command Motion::Start(const RobotState& state) noexcept {
  first_cycle_ = cycle_ = state.cycle;
  // Twice what was checked, so that noise in the echo does not undo an accepted motion.
  const bool displaced = !Within(state.q_d - reference_.q(), 2 * kStartTolerance);
  if (displaced) GiveUp(Mishap::kDisplaced);
  return {.q = state.q_d, .last = displaced};
}

Command Motion::Continue(const RobotState& state) noexcept {
  if (until_ != Until::kEnd && !braking() && FeelsContact(state)) Brake(Ending::kContact);

  // The arm has coasted through any cycles that were missed, so braking cannot be dated back.
  for (; cycle_ < state.cycle - 1; ++cycle_) reference_.Advance();
  if (braking()) reference_.Brake();
  for (; cycle_ < state.cycle; ++cycle_) reference_.Advance();

  if (!Within(state.q_d - reference_.q(), kMostStray)) GiveUp(Mishap::kStrayed);
  if (reference_.ended() && ++cycles_of_settling_ > kLongestSettling) GiveUp(Mishap::kStrayed);
  if (HasSettled(state, reference_)) return {.q = state.q_d, .last = IsAtRest(state)};
  return {.q = limiter_.Steer(state, reference_)};
}

// The arm's estimate of force is off by several newtons, which vary with its posture. So only a
// change counts, and only while the tool is going the way that it points.
bool Motion::FeelsContact(const RobotState& state) noexcept {
  constexpr double kLeastPressingSpeed = 0.001;
  constexpr double kLeastAlignment = 0.9;  // The cosine of 26 degrees.

  const Eigen::Vector3d axis_B = panda_.X_WT(reference_.q().matrix(), jacobian_).linear().col(2);
  const Joints velocity = reference_.velocity();
  const Eigen::Vector3d v_BF = jacobian_.topRows<3>().lazyProduct(velocity.matrix());
  if (v_BF.dot(axis_B) < std::max(kLeastPressingSpeed, kLeastAlignment * v_BF.norm())) {
    force_before_.reset();
    part_sensed_ = false;
    return false;
  }
  if (!force_before_) force_before_ = state.force_B;
  return part_sensed_ || std::abs((state.force_B - *force_before_).dot(axis_B)) >= contact_force_;
}

void Motion::GiveUp(Mishap mishap) noexcept {
  mishap_ = mishap;
  Brake(Ending::kFault);
}

}  // namespace tandem::arms::franka
