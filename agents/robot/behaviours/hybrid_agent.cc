#include "agents/robot/behaviours/hybrid_agent.h"

#include "agents/artifacts/visitor.h"
#include "agents/python/script_link.h"
#include "agents/robot/behaviours/errands.h"
#include "agents/robot/behaviours/lookout.h"
#include "agents/robot/behaviours/repertoire.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/cell_facts.h"

namespace tandem::robot {
namespace {

void AddPlaces(const std::vector<std::string>& names, const Cell& cell,
               std::vector<Term>& beliefs) {
  for (const std::string& name : names) {
    const Place& place = *FindNamed(cell.places, name);
    beliefs.push_back(Literal("place", name));
    beliefs.push_back(Literal("centre", name, place.p_WP.x(), place.p_WP.y()));
    std::ranges::move(FactsAbout(place), back_inserter(beliefs));
    if (place.feeder) beliefs.push_back(Literal("feeder", name));
    for (const Zone& zone : cell.zones) {
      if (Contains(zone.outline, place.p_WP.head<2>())) {
        beliefs.push_back(Literal("in_zone", name, zone.name));
      }
    }
  }
}

// What the scenario tells an agent, so that its plans need name no arm and no place.
std::vector<Term> GivenBeliefs(const AgentSetup& setup) {
  std::vector<Term> beliefs;
  for (const std::string& contact : setup.contacts) beliefs.push_back(Literal("contact", contact));
  for (const Zone& zone : setup.cell.zones) beliefs.push_back(Literal("zone", zone.name));
  for (const Arm& arm : setup.cell.arms) AddPlaces(arm.places, setup.cell, beliefs);
  for (const Person& person : setup.cell.people) AddPlaces(person.places, setup.cell, beliefs);
  if (setup.restarted) beliefs.push_back(Literal("restarted"));
  for (const std::string& text : setup.beliefs) beliefs.push_back(agentspeak::ParseTerm(text));
  return beliefs;
}

void GiveBody(AgentHost& host, const AgentSetup& setup, const std::shared_ptr<CallClient>& calls,
              HybridAgent& hybrid) {
  Agent& agent = hybrid.mind->agent();
  if (!setup.cell.arms.empty()) {
    hybrid.machine = agent.Add<ArmMachine>(calls, setup, host.outbox().publisher());
    if (!setup.lookouts.empty()) agent.Add<Lookout>(calls, setup, hybrid.machine);
  }
  const auto errands = std::make_shared<Errands>(host, agent, setup.cell, calls, hybrid.machine);
  for (const auto& [name, least, most, errand] : ErrandsOf(setup)) {
    hybrid.mind->reasoner().actions().Add(
        name, {least, most, std::bind_front(&Errands::Run, errands, errand)});
  }
}

}  // namespace

HybridAgent SpawnAgent(AgentHost& host, const AgentSetup& setup) {
  // The agents that it creates have no arm.
  const Extensions& extensions = ExtensionsFrom(setup.libraries);
  const auto spawner = extensions.MakeSpawner(agentspeak::FindOnDisk(setup.source_path));
  spawner->OnSpawn(
      [explains = setup.explains](BdiBehaviour& mind) { mind.reasoner().set_explains(explains); });
  if (setup.has_workspaces) spawner->OnSpawn(artifacts::EnterWorkspaces);
  Agent& agent = spawner->Spawn(host.scheduler(), setup.name).agent();
  HybridAgent hybrid{std::static_pointer_cast<BdiBehaviour>(agent.behaviours().front())};
  BdiBehaviour& mind = *hybrid.mind;

  const auto calls = std::make_shared<CallClient>(host, agent);
  if (!ErrandsOf(setup).empty()) GiveBody(host, setup, calls, hybrid);
  if (setup.has_companion) python::AttachCompanion(host, calls, CompanionActionsOf(setup), mind);
  if (setup.has_environment) python::EnterEnvironment(host, calls, mind);
  for (const std::string& name : setup.behaviours) extensions.classes().at(name)(mind);

  for (const Term& belief : GivenBeliefs(setup)) agent.beliefs().Add(belief, Position::kLast);
  for (const std::string& goal : setup.entry_goals) mind.AddGoal(agentspeak::ParseTerm(goal));
  mind.Load(agentspeak::ParseStoredProgram(setup.plans, setup.sources, mind.reasoner().actions()));
  for (const std::string& contact : setup.contacts) agent.contacts().Subscribe(contact);
  for (const Zone& zone : setup.cell.zones) agent.contacts().Subscribe(zone.name);
  return hybrid;
}

}  // namespace tandem::robot
