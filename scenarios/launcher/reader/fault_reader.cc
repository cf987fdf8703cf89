#include "scenarios/launcher/reader/fault_reader.h"

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"

namespace tandem::launcher {
namespace {

const robot::FaultKind& ReadFaultKind(const std::string& name, const Setting& setting) {
  std::vector<std::string> known;
  for (const robot::FaultKind& kind : robot::kFaultKinds) known.emplace_back(kind.name);
  const std::optional<Setting> given = setting.Find("kind");
  const robot::FaultKind* kind = robot::FindFaultKind(given ? given->Choice() : name);
  if (kind == nullptr) {
    setting.Fail(fmt::format("there is no fault called '{}', and this one has no kind", name),
                 Suggest(name, known));
  }
  return *kind;
}

std::vector<Setting> OneOrMany(const std::optional<Setting>& setting) {
  return setting ? setting->OneOrMany() : std::vector<Setting>();
}

}  // namespace

std::vector<std::string> TargetsOf(const robot::FaultKind& kind, const robot::WorldSetup& world,
                                   const std::vector<std::string>& agents) {
  using enum robot::FaultKind::Target;
  if (kind.target == kAgent) return agents;
  const robot::Cell& cell = world.cell;
  std::vector<std::string> targets = robot::PartsOf(cell, kind.target);
  std::erase_if(targets, [&](const std::string& name) {
    if (kind.target == kArm) return std::ranges::count(world.drives, name, &robot::Drive::arm) > 0;
    if (kind.target == kCamera) return !FindNamed(cell.cameras, name)->source.empty();
    return IsReal(*FindNamed(cell.places, name), cell) || !robot::HasSimulatedFeeder(cell);
  });
  return targets;
}

FaultScript ReadFault(const std::string& name, const Setting& setting,
                      const robot::WorldSetup& world, const std::vector<std::string>& agents) {
  const robot::FaultKind& kind = ReadFaultKind(name, setting);
  std::vector<std::string> senseless;
  if (kind.lasts == 0) senseless.emplace_back("lasts");
  if (kind.delay == 0) senseless.emplace_back("delay");
  if (kind.id != robot::FaultKind::Id::kKill) senseless.emplace_back("turns");
  const Section section(setting, senseless);

  FaultScript script{.name = name, .kind = &kind, .lasts = kind.lasts, .delay = kind.delay};
  const std::vector<std::string> possible = TargetsOf(kind, world, agents);
  if (possible.empty()) {
    setting.Fail(fmt::format("this cell has nothing that {} could strike", kind.name),
                 "it needs a simulated part; an emulated arm has 'faults' of its own");
  }
  for (const Setting& target : OneOrMany(section.Optional("target"))) {
    script.targets.push_back(target.OneOf(possible, fmt::format("target of {}", kind.name)));
  }
  if (script.targets.empty()) script.targets = possible;

  for (const Setting& time : OneOrMany(section.Optional("at"))) {
    script.times.push_back(time.Number());
  }
  if (const auto chance = section.Optional("chance")) {
    script.chance = chance->Number();
    if (!robot::HasSimulatedFeeder(world.cell)) {
      chance->Fail("a chance is for each piece that is fed, and nothing feeds this cell",
                   "give the fault its times, under 'at'");
    }
  } else if (script.times.empty()) {
    setting.Fail(name + " never strikes", "give it times under 'at', or a 'chance'");
  }
  section.Read("lasts", script.lasts);
  section.Read("delay", script.delay);
  if (const auto turns = section.Optional("turns")) script.turns = turns->Integer();
  return script;
}

}  // namespace tandem::launcher
