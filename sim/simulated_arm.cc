#include "sim/simulated_arm.h"

#include <algorithm>
#include <utility>

#include "agents/robot/cell/layout.h"
#include "sim/suction_cup.h"

namespace tandem::sim {
namespace {

constexpr double kSamePosture = 1e-9;
// A joint that is this far from its command is being held back, and a real arm's reflex would trip.
constexpr double kMostLag = 0.02;
constexpr double kLeastPressingSpeed = 0.001;

std::unique_ptr<SimulatedTool> Mount(const arms::Tool& tool, Physics& physics, Articulation& arm) {
  switch (tool.kind) {
    case arms::Tool::Kind::kSuction: return std::make_unique<SuctionCup>(physics, arm, tool);
    case arms::Tool::Kind::kHand: return std::make_unique<Gripper>(physics, arm, tool);
    default: return std::make_unique<SimulatedTool>(physics, arm);
  }
}

}  // namespace

SimulatedArm::SimulatedArm(Physics& physics, int number, const robot::Arm& arm)
    : name_(arm.name),
      kinematics_(robot::KinematicsOf(arm)),
      body_(physics, {Part::Kind::kArm, number}, kinematics_, arm.q_park),
      tool_(Mount(arm.tool, physics, body_)),
      state_{.q = arm.q_park, .q_commanded = arm.q_park},
      v_commanded_(Eigen::VectorXd::Zero(arm.q_park.size())) {}

arms::ArmState SimulatedArm::State() {
  ReadTool();
  return state_;
}

std::optional<std::string> SimulatedArm::Follow(arms::Trajectory trajectory, arms::Until until) {
  if (state_.ending == arms::Ending::kFault) return "the arm has a fault, and must recover first";
  if (state_.moving) return "the arm is still moving";
  if (auto broken = FindBrokenLimit(trajectory, kinematics_.model())) return broken;
  if (!(trajectory.q_start() - state_.q_commanded).isZero(kSamePosture)) {
    return "the trajectory does not start where the arm is";
  }
  trajectory_ = std::move(trajectory);
  until_ = until;
  state_.moving = true;
  state_.elapsed = 0;
  state_.ending = arms::Ending::kArrived;
  return std::nullopt;
}

void SimulatedArm::Brake(arms::Ending why) {
  if (!state_.moving || state_.braking) return;
  trajectory_ = arms::Brake(*trajectory_, state_.elapsed, kinematics_.model());
  state_.braking = true;
  state_.ending = why;
}

void SimulatedArm::Grip() {
  if (!std::exchange(misses_grip_, false)) tool_->Grip();
  ReadTool();
}

void SimulatedArm::Release() {
  tool_->Release();
  ReadTool();
}

void SimulatedArm::Recover() {
  if (state_.ending == arms::Ending::kFault) state_.ending = arms::Ending::kStopped;
  state_.fault.reset();
}

void SimulatedArm::TripReflex() {
  Brake(arms::Ending::kFault);
  state_.ending = arms::Ending::kFault;
  state_.fault = {"reflex", "a reflex stopped the arm: recover"};
}

std::optional<Eigen::Vector3d> SimulatedArm::PickGoal() const {
  if (!state_.moving || state_.braking || until_ != arms::Until::kSeal) return std::nullopt;
  return kinematics_.X_WT(trajectory_->q_end()).translation();
}

void SimulatedArm::Servo(const Eigen::VectorXd& q) {
  state_.q_commanded = q;
  body_.Aim(q);
  servoed_ = true;
}

void SimulatedArm::BeforeStep() {
  if (busy() || state_.holding) body_.Wake();
  if (state_.moving) {
    state_.elapsed += kStepSeconds;
    trajectory_->Sample(state_.elapsed, state_.q_commanded, v_commanded_);
    tool_->IsNearAnything() ? body_.Aim(state_.q_commanded) : body_.AimFreely(state_.q_commanded);
  }
  body_.BeginStep();
}

void SimulatedArm::AfterStep() {
  constexpr double kStill = 1e-4;  // Radians in a step.
  const Eigen::VectorXd q_before = servoed_ ? state_.q : Eigen::VectorXd();
  body_.ReadAngles(state_.q);
  servoed_ = servoed_ && !(state_.q - q_before).isZero(kStill);
  tool_->Update();
  ReadTool();
  if (!state_.moving) return;
  if (until_ != arms::Until::kEnd && !state_.braking && tool_->IsTouching() &&
      IsPressing(kinematics_, state_.q_commanded, v_commanded_)) {
    Brake(arms::Ending::kContact);
  }
  const bool held_back = !(state_.q - state_.q_commanded).isZero(kMostLag);
  if (held_back) {
    state_.ending = arms::Ending::kFault;
    state_.fault = {"arm_fault", "something held the arm back: clear its way, and recover"};
    state_.q_commanded = state_.q;
    body_.Aim(state_.q);
  }
  if (held_back || state_.elapsed >= trajectory_->duration())
    state_.moving = state_.braking = false;
}

bool IsPressing(const arms::Kinematics& arm, const Eigen::VectorXd& q, const Eigen::VectorXd& v) {
  arms::Jacobian jacobian;
  const Eigen::Isometry3d X_WT = arm.X_WT(q, jacobian);
  const Eigen::Vector3d v_WT = jacobian.topRows<3>().lazyProduct(v);
  return v_WT.dot(X_WT.linear().col(2)) > kLeastPressingSpeed;
}

void SimulatedArm::ReadTool() {
  state_.holding = tool_->held() != nullptr;
  state_.tool_busy = tool_->busy();
}

bool SimulatedArm::ReachesInto(const Eigen::AlignedBox3d& space) const {
  if (space.exteriorDistance(kinematics_.X_WB().translation()) > span_) return false;
  return std::ranges::any_of(kinematics_.Capsules(state_.q), [&](const arms::Capsule& link) {
    return BoundsOf(link).intersects(space) && Distance(link, space) < 0;
  });
}

std::optional<double> SimulatedArm::finger_width() const {
  const auto* gripper = dynamic_cast<const Gripper*>(tool_.get());
  return gripper != nullptr ? std::optional(gripper->width()) : std::nullopt;
}

std::optional<int> SimulatedArm::held_piece() const {
  if (tool_->held() == nullptr) return std::nullopt;
  return Part::Of(*tool_->held()).number;
}

}  // namespace tandem::sim
