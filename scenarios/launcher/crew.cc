#include "scenarios/launcher/crew.h"

#include <fmt/format.h>

#include "agents/artifacts/protocol.h"
#include "agents/observation/wording.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/robot/devices/addresses.h"
#include "scenarios/launcher/plan_files.h"
#include "scenarios/launcher/python_words.h"

namespace tandem::launcher {
namespace {

// Like the technician's, these are names that no agent can have.
constexpr const char* kSimulation = "the simulation";
constexpr const char* kRealCell = "the server of the arms";
constexpr int kLivesOfACaretaker = 10;

}  // namespace

robot::AgentSetup CaretakerFor(robot::AgentSetup agent, const Installation& installation) {
  agent.plans = installation.AgentSpeakLibrary() / "caretaker.asl";
  agent.behaviours.clear();
  agent.watches.clear();
  agent.entry_goals.clear();
  ReadPlanFiles(agent);
  return agent;
}

Crew::Crew(const Scenario& scenario, const Installation& installation, RunSponsor& sponsor,
           Hub& hub, Printer printer)
    : scenario_(scenario),
      installation_(installation),
      sponsor_(sponsor),
      hub_(hub),
      printer_(std::move(printer)) {
  if (scenario.has_world()) {
    const bool simulates = scenario.needs_simulation();
    world_ = simulates ? kSimulation : kRealCell;
    Start(simulates ? "sim" : "cell", world_, Pack(scenario.world), Hub::Role::kWorld);
  }
  for (const robot::Camera& camera : scenario.world.cell.cameras) {
    if (camera.source.empty() || camera.is_scripted()) continue;
    Start("camera", Scenario::kCameraPrefix + camera.name, Pack(robot::Cell{.cameras = {camera}}));
  }
  if (!scenario.workspaces.empty()) Start("workspaces", kKeeper, scenario.workspaces);
  if (scenario.chore) Start("technician", kTechnician, Pack(*scenario.chore));
  for (const robot::AgentSetup& agent : scenario.agents) {
    lives_[agent.name] = {};
    Start("agent", agent.name, Pack(agent));
  }
  for (const auto& [kind, setup] : scenario.gateways)
    Start(kind, "the " + kind + " gateway", setup);
  for (const Script& script : scenario.scripts) Start(script);
}

void Crew::Start(const Script& script) {
  hub_.Expect(script.name, script.setup, Hub::Role::kPlain);
  if (script.is_agent) lives_[script.name].pid = 0;
  wire::Launch launch;
  launch.set_script_name(script.file.name);
  launch.set_script(script.file.text);
  if (Summon(script.name, launch)) return;
  const std::vector<std::string> words =
      PythonWords(installation_, script.file.name, script.name, hub_.address());
  const ChildProcess& child = children_.try_emplace(script.name, kEnv, words).first->second;
  if (script.is_agent) lives_[script.name].pid = child.pid();
}

void Crew::Start(const std::string& helper, const std::string& name, std::string setup,
                 Hub::Role role) {
  hub_.Expect(name, std::move(setup), role);
  wire::Launch launch;
  launch.set_helper(helper);
  if (Summon(name, launch)) return;
  const ChildProcess& child =
      children_.try_emplace(name, installation_.Helper(helper), std::vector{name, hub_.address()})
          .first->second;
  if (IsAgent(name)) lives_.at(name).pid = child.pid();
}

// A caretaker runs here, since the machine of the agent that it stands in for may be gone.
bool Crew::Summon(const std::string& name, wire::Launch launch) {
  remote::Passport passport{.participant = name, .is_device = !IsAgent(name)};
  std::string joins_as = name;
  if (name == world_) {
    joins_as = Scenario::kCell;
    passport.senders = passport.subjects = {"*"};
  } else if (name.starts_with(Scenario::kCameraPrefix)) {
    joins_as = name.substr(std::string_view(Scenario::kCameraPrefix).size());
    passport.senders = {robot::CameraAddress(joins_as)};
    passport.subjects = {joins_as};
  } else if (IsAgent(name)) {
    if (lives_.at(name).caretakers > 0) return false;
    passport.keyed_topics = {TopicOf<observed::Sighting>(), TopicOf<observed::SeenPieces>()};
  }
  if (std::ranges::count(scenario_.remote, joins_as) == 0) return false;
  launch.set_participant(name);
  sponsor_.gate().Fill(joins_as, {hub_.address(), std::move(launch), std::move(passport)});
  summoned_[name] = joins_as;
  return true;
}

ChildProcess* Crew::Find(const std::string& name) {
  const auto child = children_.find(name);
  return child == children_.end() ? nullptr : &child->second;
}

void Crew::CountTheDead() {
  std::map<std::string, std::string> fates;
  for (auto& [name, child] : children_) {
    if (child.HasEnded()) fates[name] = child.DescribeEnd();
  }
  for (const auto& [name, fate] : fates) Fence(name, fate);
}

void Crew::CountTheLost() {
  if (summoned_.empty()) return;
  for (const auto& [name, fate, is_final] : sponsor_.gate().TakeLosses())
    Fence(name, fate, is_final);
}

void Crew::FenceIfFrozen(const std::string& name, bool has_joined) {
  if (const ChildProcess* child = Find(name); child != nullptr && child->IsFrozen(has_joined)) {
    Fence(name, "froze");
  }
}

bool Crew::Fence(const std::string& name, const std::string& fate, bool is_final) {
  if (const auto summoned = summoned_.extract(name)) {
    sponsor_.gate().Fence(summoned.mapped());
  } else if (children_.erase(name) == 0) {
    return false;
  }
  hub_.Bury(name);
  Mourn(name, fate, is_final);
  return true;
}

void Crew::Mourn(const std::string& name, const std::string& fate, bool is_final) {
  if (!IsAgent(name) || lives_.at(name).caretakers == kLivesOfACaretaker) {
    losses_.push_back(fmt::format("{} crashed: it {}", name, fate));
    return;
  }
  Life& life = lives_.at(name);
  const bool is_restarted = !is_final && life.caretakers == 0 && life.restarts < scenario_.restarts;
  ++(is_restarted ? life.restarts : life.caretakers);
  if (!is_restarted && std::ranges::count(scenario_.remote, name) > 0) sponsor_.gate().Close(name);
  const bool has_arm =
      FindNamed(scenario_.scripts, name) == nullptr && !sponsor_.SetupOf(name).cell.arms.empty();
  const char* sequel = is_restarted ? "It will be restarted"
                       : is_final   ? "It is given up"
                                    : "It has no restarts left";
  printer_(name, Channel::kDiagnostic,
           fmt::format("At {}, it {}. {}{}.", Describe(hub_.now()), fate, sequel,
                       has_arm && !is_restarted ? ", so its arm will be parked" : ""));
  if (is_restarted || has_arm)
    hub_.Schedule(hub_.now() + kRestartDelay, [this, name] { Replace(name); });
}

void Crew::Replace(const std::string& name) {
  if (const Script* script = FindNamed(scenario_.scripts, name)) return Start(*script);
  robot::AgentSetup setup = sponsor_.SetupOf(name);
  setup.restarted = true;
  if (lives_.at(name).caretakers > 0) setup = CaretakerFor(std::move(setup), installation_);
  Start("agent", name, Pack(setup));
}

std::vector<pid_t> Crew::pids() const {
  std::vector<pid_t> pids;
  for (const auto& [name, child] : children_) {
    pids.insert(name == world_ ? pids.begin() : pids.end(), child.pid());
  }
  return pids;
}

std::vector<RunResult::Agent> Crew::agents() const {
  std::vector<RunResult::Agent> agents;
  for (const auto& [name, life] : lives_) {
    const int pid = life.pid != 0 ? life.pid : sponsor_.gate().PidOf(name);
    agents.push_back({name, pid, life.restarts, life.caretakers > 0});
  }
  return agents;
}

}  // namespace tandem::launcher
