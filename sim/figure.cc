#include "sim/figure.h"

#include <algorithm>

namespace tandem::sim {
namespace {

using Eigen::Vector3d;

constexpr double kHeightOfHand = 0.16;
constexpr double kLengthOfForearm = 0.45;
constexpr double kGirthOfForearm = 0.04;
constexpr double kSpeedOfHand = 0.4;
constexpr double kSpeedOfWalk = 1.2;
constexpr double kShyness = 0.08;  // The nearest that the hand goes to an arm.

Vector3d HandOver(const Vector3d& p_W) { return p_W + kHeightOfHand * Vector3d::UnitZ(); }

Vector3d Level(const Vector3d& direction) {
  return Vector3d(direction.x(), direction.y(), 0).normalized();
}

}  // namespace

Figure::Figure(robot::Person person)
    : person_(std::move(person)), p_WS_(HandOver(person_.stations.at(0))), p_WF_(p_WS_) {
  if (!p_WS_.head<2>().isZero()) forward_W_ = Level(-p_WS_);
}

void Figure::Reach(const robot::Place& place) {
  const Vector3d p_WS = HandOver(*std::ranges::min_element(
      person_.stations, {}, [&](const Vector3d& p_W) { return (p_W - place.p_WP).norm(); }));
  Withdraw();
  legs_.push_back({Leg::Kind::kWalk, p_WS, (p_WS - p_WS_).norm() / kSpeedOfWalk});
  legs_.push_back({Leg::Kind::kOut, HandOver(place.p_WP)});
}

void Figure::Withdraw() {
  legs_ = {{Leg::Kind::kBack, p_WS_}};
  blocked_ = false;
}

void Figure::Step(const std::deque<SimulatedArm>& arms) {
  if (legs_.empty()) return;
  Leg& leg = legs_.front();
  if (leg.kind == Leg::Kind::kWalk) {
    leg.seconds_left -= kStepSeconds;
    if (leg.seconds_left > 0) return;
    p_WF_ = p_WS_ = leg.p_WG;
    forward_W_ = Level(legs_.back().p_WG - p_WS_);
    return legs_.pop_front();
  }
  const auto is_near = [&](const SimulatedArm& arm) { return DistanceTo(arm) < kShyness; };
  blocked_ = leg.kind == Leg::Kind::kOut && std::ranges::any_of(arms, is_near);
  const Vector3d way = leg.p_WG - p_WF_;
  if (blocked_) return legs_.clear();
  if (way.norm() > kSpeedOfHand * kStepSeconds) {
    p_WF_ += kSpeedOfHand * kStepSeconds * way.normalized();
    return;
  }
  p_WF_ = leg.p_WG;
  legs_.pop_front();
}

bool Figure::IsOver(const robot::Place& place) const { return p_WF_ == HandOver(place.p_WP); }

arms::Capsule Figure::forearm() const {
  return {p_WF_ - kLengthOfForearm * forward_W_, p_WF_, kGirthOfForearm};
}

double Figure::DistanceTo(const SimulatedArm& arm) const {
  double least = INFINITY;
  for (const arms::Capsule& link : arm.kinematics().Capsules(arm.state().q)) {
    least = std::min(least, Distance(link, forearm()));
  }
  return least;
}

}  // namespace tandem::sim
