#include "sim/arm_monitor.h"

#include <cmath>

#include "sim/physics.h"

namespace tandem::sim {
namespace {

// Acceleration is measured over several steps, and both rates are given some slack, because a
// single contact shakes the joints by a few microradians.
constexpr int kAccelerationSpan = 4;
constexpr double kSpeedSlack = 1.02;
constexpr double kAccelerationSlack = 1.05;
constexpr double kLeastSpeed = 0.002;

}  // namespace

void ArmMonitor::Observe(const Eigen::VectorXd& q) {
  const bool first = history_.empty();
  if (first) history_.assign(2 * kAccelerationSpan + 1, q);
  const bool changed = first || q != history_.back();
  moved_ = !(q - history_.back()).isZero(kLeastSpeed * kStepSeconds);
  history_.push_back(std::move(history_.front()));
  history_.pop_front();
  history_.back() = q;
  limit_violations_.Update(JointsBeyondLimits());

  if (changed) {
    const std::optional<std::string> hit = self_.FindAt(q);
    self_collisions_.Update(hit ? std::set{*hit} : std::set<std::string>());
    arm_.Capsules(q, capsules_);
    zones_entered_.clear();
    for (const robot::Zone& zone : zones_) {
      if (Clearance(zone.outline, robot::Side::kOutside, capsules_, 0) < 0) {
        zones_entered_.insert(zone.name);
      }
    }
  }
  std::set<std::string> trespasses = zones_entered_;
  std::erase_if(trespasses, holds_claim_);
  zone_violations_.Update(std::move(trespasses));
}

std::set<int> ArmMonitor::JointsBeyondLimits() const {
  constexpr double kSpanSeconds = kAccelerationSpan * kStepSeconds;
  std::set<int> joints;
  for (int j = 0; j < arm_.dof(); ++j) {
    const arms::JointLimits& limits = arm_.model().joints[j].limits;
    const auto ago = [&](int steps) { return history_.rbegin()[steps][j]; };
    const double speed = (ago(0) - ago(1)) / kStepSeconds;
    const double acceleration = (ago(0) - 2 * ago(kAccelerationSpan) + ago(2 * kAccelerationSpan)) /
                                (kSpanSeconds * kSpanSeconds);
    if (ago(0) < limits.min || ago(0) > limits.max ||
        std::abs(speed) > kSpeedSlack * limits.speed ||
        std::abs(acceleration) > kAccelerationSlack * limits.acceleration) {
      joints.insert(j);
    }
  }
  return joints;
}

}  // namespace tandem::sim
