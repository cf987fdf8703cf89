#include "agents/robot/behaviours/lookout.h"

#include "agents/logic/annotations.h"
#include "agents/robot/cell/layout.h"
#include "agents/runtime/agent.h"
#include "vision/colours.h"

namespace tandem::robot {

Lookout::Lookout(Agent& agent, std::shared_ptr<CallClient> calls, const AgentSetup& setup,
                 std::shared_ptr<ArmMachine> machine)
    : Behaviour(agent, "the lookout"),
      calls_(std::move(calls)),
      machine_(std::move(machine)),
      cell_(setup.cell),
      cameras_(setup.lookouts) {}

Task<> Lookout::Run() {
  Manipulator& manipulator = machine_->manipulator();
  for (;;) {
    co_await Until("the arm to move",
                   [&] { return manipulator.is_moving() || !last_seen_.empty(); });
    for (const auto& entry : cameras_)
      co_await Watch(*FindNamed(cell_.zones, entry.first), entry.second);
    manipulator.HoldBack(!last_seen_.empty());
    co_await Sleep(kPeriod);
  }
}

Task<> Lookout::Watch(const Zone& zone, const std::string& camera) {
  const Term belief = WithSource(Literal("intruder", zone.name), "percept");
  if (!IsHeldByAnother(zone)) {
    const vision::Frame frame =
        co_await CaptureCorrected(*calls_, *FindNamed(cell_.cameras, camera));
    const double spot = cell_.places.empty() ? Place().spot : cell_.places.front().spot;
    const std::vector<Eigen::Vector2d> hands =
        vision::FindHands(frame, cell_.arms.at(0).X_WB.translation().z(), spot * spot);
    const auto is_inside = [&](const Eigen::Vector2d& p) { return Contains(zone.outline, p); };
    if (std::ranges::any_of(hands, is_inside)) {
      if (last_seen_.insert_or_assign(zone.name, agent().now()).second) {
        agent().beliefs().Add(belief);
        agent().Warn("there is a hand in " + zone.name + ", so the arm waits");
      }
    }
  }
  const auto seen = last_seen_.find(zone.name);
  if (seen == last_seen_.end() || agent().now() - seen->second < kAllClear) co_return;
  last_seen_.erase(seen);
  agent().beliefs().Remove(belief);
}

bool Lookout::IsHeldByAnother(const Zone& zone) const {
  const std::optional<Presence> claim = agent().contacts().Find(zone.name);
  return claim && claim->status.arity() == 1 && claim->status[0] != Term::Atom(agent().name());
}

}  // namespace tandem::robot
