#include "scenarios/launcher/saboteur.h"

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::launcher {
namespace {

using enum robot::FaultKind::Id;

// About as long as a piece takes from a feeder to a bin.
constexpr double kLatestAfterFeeding = 10;
// A hand-over takes several turns at one instant, and a kill may come between any two.
constexpr std::size_t kMostTurnsLate = 8;

}  // namespace

Saboteur::Saboteur(const Scenario& scenario, std::uint64_t seed, Hub& hub, Printer printer,
                   Kill kill)
    : scenario_(scenario),
      hub_(hub),
      printer_(std::move(printer)),
      kill_(std::move(kill)),
      users_random_(seed, "the user's faults") {
  for (const FaultScript& script : scenario.faults) {
    Random& random = randoms_.emplace_back(seed, "fault " + script.name);
    for (const double time : script.times) {
      Plan(script, FromSeconds(time), script.turns.value_or(0), random);
    }
  }
}

void Saboteur::OnFed() {
  for (std::size_t i = 0; i < randoms_.size(); ++i) {
    const FaultScript& script = scenario_.faults[i];
    Random& random = randoms_[i];
    if (random.Uniform() >= script.chance) continue;
    const Time time = hub_.now() + FromSeconds(random.Uniform(0, kLatestAfterFeeding));
    const auto turns = static_cast<int>(random.Index(2) * random.Index(kMostTurnsLate + 1));
    Plan(script, time, script.turns.value_or(turns), random);
  }
}

void Saboteur::Order(const observed::Fault& fault) {
  const robot::FaultKind* kind = robot::FindFaultKind(fault.kind());
  if (kind == nullptr) throw std::runtime_error("There is no fault called " + fault.kind() + '.');
  FaultScript script{.kind = kind, .lasts = kind->lasts, .delay = kind->delay};
  script.targets = TargetsOf(*kind, scenario_.world, scenario_.AgentNames());
  if (!fault.target().empty()) {
    std::erase_if(script.targets, [&](const std::string& name) { return name != fault.target(); });
  }
  if (script.targets.empty()) {
    throw std::runtime_error(fmt::format("{} cannot strike {}.", kind->name,
                                         fault.target().empty() ? "this cell" : fault.target()));
  }
  Plan(script, hub_.now(), 0, users_random_);
}

void Saboteur::Plan(const FaultScript& script, Time time, int turns, Random& random) {
  observed::Fault fault;
  fault.set_kind(std::string(script.kind->name));
  fault.set_target(script.targets[random.Index(script.targets.size())]);
  fault.set_lasts(script.lasts);
  fault.set_delay(script.delay);
  fault.set_turns(turns);
  hub_.Schedule(time, [this, fault] { Strike(fault); });
}

void Saboteur::Strike(const observed::Fault& fault) {
  const robot::FaultKind& kind = *robot::FindFaultKind(fault.kind());
  const std::string& target = fault.target();
  if (kind.target != robot::FaultKind::Target::kAgent) {
    Parcel parcel;
    parcel.envelope.mutable_call()->set_payload(fault.SerializeAsString());
    hub_.switchboard().Post(robot::kFaultsAddress, std::move(parcel));
  } else if (kind.id != kKill) {
    hub_.Impair(target, FromSeconds(fault.lasts()),
                kind.id == kSlowLink ? std::optional(FromSeconds(fault.delay())) : std::nullopt);
    Tell(kind.name, target, fmt::format("{} for {:g} s", target, fault.lasts()));
  } else if (fault.turns() > 0) {
    turns_left_.try_emplace(target, fault.turns());
  } else {
    KillNow(target);
  }
}

void Saboteur::AfterTurn(const std::string& agent) {
  const auto doomed = turns_left_.find(agent);
  if (doomed == turns_left_.end() || --doomed->second > 0) return;
  turns_left_.erase(doomed);
  KillNow(agent);
}

void Saboteur::KillNow(const std::string& agent) {
  if (kill_(agent)) deeds_.push_back({ToSeconds(hub_.now()), "kill", agent});
}

void Saboteur::Tell(std::string_view kind, const std::string& agent, const std::string& what) {
  deeds_.push_back({ToSeconds(hub_.now()), std::string(kind), agent});
  printer_(robot::kFaultsAddress, Channel::kDiagnostic,
           fmt::format("{} at {:.2f} s: {}", kind, ToSeconds(hub_.now()), what));
}

}  // namespace tandem::launcher
