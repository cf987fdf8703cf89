#include "agents/robot/behaviours/manipulator.h"

#include "agents/robot/cell/layout.h"

namespace tandem::robot {
namespace {

// Enough to show that a piece has come up, or has stayed down. The next motion rises further.
constexpr double kLift = 0.015;

constexpr double kFeelingStep = 0.002;  // Too short to gather speed in.

Failure Interrupted() { return {"interrupted", "the arm was stopped"}; }

}  // namespace

Manipulator::Manipulator(CallClient& calls, const Cell& cell, const Arm& arm)
    : arm_(calls, arm.name),
      planner_(KinematicsOf(arm), FurnitureOf(cell), arm.q_park, arm.speed),
      q_park_(arm.q_park) {}

Task<> Manipulator::Connect() {
  const ArmLink::Result objection = co_await arm_.Read();
  if (objection) throw std::runtime_error(objection->reason);
}

void Manipulator::Interrupt() {
  interrupted_ = true;
  arm_.Stop();
}

std::optional<arms::Load> Manipulator::load() const {
  return held_ ? std::optional(held_->load) : std::nullopt;
}

Task<Outcome> Manipulator::PickUp(const vision::Detection& piece, double surface_z) {
  interrupted_ = false;
  if (Outcome touched = co_await Touch(piece.p_WP); !touched) co_return touched;
  co_await arm_.Grip();
  if (!arm_.state().holding) co_return Failure("missed_grasp", "the cup did not seal on the piece");
  held_ = {piece.shape, {piece.radius, piece.p_WP.z() - surface_z}};
  co_return co_await Lift();
}

Task<Outcome> Manipulator::SetDown(const Eigen::Vector3d& p_WS) {
  interrupted_ = false;
  const Eigen::Vector3d p_WT = p_WS + held_.value().load.height * Eigen::Vector3d::UnitZ();
  if (Outcome touched = co_await Touch(p_WT); !touched) co_return touched;
  co_await arm_.Release();
  held_.reset();
  co_return co_await Lift();
}

Task<Outcome> Manipulator::Park() {
  interrupted_ = false;
  return Follow(planner_.MoveTo(arm_.state().q_commanded, q_park_, load()), arms::Until::kEnd);
}

Task<Outcome> Manipulator::Recover() {
  const ArmLink::Result objection = co_await arm_.Recover();
  if (objection) co_return Failure(objection->error, objection->reason);
  co_return true;
}

Task<Outcome> Manipulator::Touch(const Eigen::Vector3d& p_WT) {
  arms::Plan approach = planner_.Approach(arm_.state().q_commanded, p_WT, load());
  Outcome moved = co_await Follow(std::move(approach), arms::Until::kContact);
  // A piece that was taken from the top of another is not as tall as it looked.
  while (moved && !HasTouched() && held_ && held_->load.height > 2 * kFeelingStep) {
    held_->load.height -= kFeelingStep;
    arms::Plan step = planner_.Lift(arm_.state().q_commanded, -kFeelingStep, load());
    moved = co_await Follow(std::move(step), arms::Until::kContact);
  }
  if (!moved || HasTouched()) co_return moved;
  co_return Failure("no_contact", "the tool went down and touched nothing");
}

Task<Outcome> Manipulator::Lift() {
  return Follow(planner_.Lift(arm_.state().q_commanded, kLift, load()), arms::Until::kEnd);
}

Task<Outcome> Manipulator::Follow(arms::Plan plan, arms::Until until) {
  if (interrupted_) co_return Interrupted();
  if (const auto* refusal = std::get_if<arms::Refusal>(&plan)) {
    const bool blocked = refusal->kind == arms::Refusal::Kind::kBlocked;
    co_return Failure(blocked ? "blocked" : "out_of_reach", refusal->reason);
  }
  const ArmLink::Result objection = co_await arm_.Follow(std::get<arms::Trajectory>(plan), until);
  if (held_ && !arm_.state().holding) {
    held_.reset();
    co_return Failure("piece_lost", "the piece came off the cup");
  }
  if (objection) co_return Failure(objection->error, objection->reason);
  if (arm_.state().ending == arms::Ending::kFault)
    co_return Failure("arm_fault", "the arm has a fault");
  if (interrupted_ || arm_.state().ending == arms::Ending::kStopped) co_return Interrupted();
  co_return true;
}

}  // namespace tandem::robot
