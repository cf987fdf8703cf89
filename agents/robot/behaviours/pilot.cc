#include "agents/robot/behaviours/pilot.h"

#include "agents/robot/cell/layout.h"
#include "arms/plugins/plugins.h"

namespace tandem::robot {
namespace {

Failure Interrupted() { return {"interrupted", "the arm was stopped"}; }

}  // namespace

Outcome OutcomeOf(const ArmLink::Result& objection) {
  if (objection) return Failure(objection->error, objection->reason);
  return true;
}

Pilot::Pilot(CallClient& calls, const Cell& cell, const Arm& arm, std::uint32_t seed)
    : link_(calls, arm.name),
      planner_(KinematicsOf(arm), FurnitureOf(cell), arm.q_park, arm.speed),
      reach_(cell, arm) {
  // To dlopen, this is the folder of the running program, where the other helpers are too.
  constexpr const char* kHelpers = "$ORIGIN";
  if (cell.obstacles.empty()) return;
  planner_.set_detours({std::bind_front(&arms::FindPathByOmpl, kHelpers),
                        std::bind_front(&Guard::FenceBetween, &reach_.guard()), seed});
}

Task<Outcome> Pilot::Follow(arms::Plan plan, arms::Until until) {
  if (interrupted_) co_return Interrupted();
  if (const auto* refusal = std::get_if<arms::Refusal>(&plan)) {
    co_return OutcomeOf(ObjectionTo(*refusal));
  }
  const Cleanup come_to_rest([this] { moving_ = false; });
  std::optional<arms::Trajectory> way = std::get<arms::Trajectory>(std::move(plan));
  while (way) {
    if (held_back_)
      co_await Until("a hand to leave", [this] { return !held_back_ || interrupted_; });
    if (interrupted_) break;
    moving_ = true;
    braked_ = false;
    const ArmLink::Result objection = co_await link_.Follow(*way, until);
    moving_ = false;
    if (objection) co_return OutcomeOf(objection);
    if (link_.state().ending != arms::Ending::kStopped) break;
    if (!braked_) co_return Interrupted();
    way = planner_.Resume(*way, link_.state().q_commanded);
  }
  if (interrupted_) co_return Interrupted();
  co_return true;
}

void Pilot::Interrupt() {
  interrupted_ = true;
  link_.Stop();
}

void Pilot::HoldBack(bool held_back) {
  held_back_ = held_back;
  if (held_back && moving_ && !std::exchange(braked_, true)) link_.Stop();
}

}  // namespace tandem::robot
