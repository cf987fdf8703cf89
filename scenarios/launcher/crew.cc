#include "scenarios/launcher/crew.h"

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/plan_files.h"

namespace tandem::launcher {
namespace {

// Like the technician's, these are names that no agent can have.
constexpr const char* kSimulation = "the simulation";
constexpr const char* kRealCell = "the server of the arms";
constexpr int kLivesOfACaretaker = 10;

}  // namespace

Crew::Crew(const Scenario& scenario, const Installation& installation, const RunSponsor& sponsor,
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
    Start("camera", "the camera " + camera.name, Pack(robot::Cell{.cameras = {camera}}));
  }
  if (scenario.chore) Start("technician", kTechnician, Pack(*scenario.chore));
  for (const robot::AgentSetup& agent : scenario.agents) {
    Start("agent", agent.name, Pack(agent));
    lives_[agent.name].pid = children_.at(agent.name).pid();
  }
  for (const Script& script : scenario.scripts) Start(script);
}

// Python would otherwise order its sets differently in each run.
void Crew::Start(const Script& script) {
  const char* python = std::getenv("TANDEM_PYTHON");
  const char* path = std::getenv("PYTHONPATH");
  hub_.Expect(script.name, script.setup, Hub::Role::kPlain);
  const std::vector<std::string> words = {
      "PYTHONHASHSEED=0",
      fmt::format("PYTHONPATH={}{}{}", installation_.PythonFolder().string(),
                  path != nullptr ? ":" : "", path != nullptr ? path : ""),
      python != nullptr ? python : "python3",
      std::filesystem::absolute(script.file.name),
      script.name,
      hub_.address()};
  const ChildProcess& child =
      children_.try_emplace(script.name, "/usr/bin/env", words).first->second;
  if (script.is_agent) lives_[script.name].pid = child.pid();
}

void Crew::Start(const std::string& helper, const std::string& name, std::string setup,
                 Hub::Role role) {
  hub_.Expect(name, std::move(setup), role);
  children_.try_emplace(name, installation_.Helper(helper), std::vector{name, hub_.address()});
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

void Crew::FenceIfFrozen(const std::string& name, bool has_joined) {
  if (const ChildProcess* child = Find(name); child != nullptr && child->IsFrozen(has_joined)) {
    Fence(name, "froze");
  }
}

bool Crew::Fence(const std::string& name, const std::string& fate) {
  if (children_.erase(name) == 0) return false;
  hub_.Bury(name);
  Mourn(name, fate);
  return true;
}

void Crew::Mourn(const std::string& name, const std::string& fate) {
  const int spare = IsAgent(name) ? scenario_.restarts - lives_.at(name).deaths++ : 0;
  if (!IsAgent(name) || spare <= -kLivesOfACaretaker) {
    losses_.push_back(fmt::format("{} crashed: it {}", name, fate));
    return;
  }
  const bool has_arm = robot::FindNamed(scenario_.scripts, name) == nullptr &&
                       !sponsor_.SetupOf(name).cell.arms.empty();
  const char* sequel =
      has_arm ? "It has no restarts left, so its arm will be parked." : "It has no restarts left.";
  printer_(name, Channel::kDiagnostic,
           fmt::format("At {}, it {}. {}", Describe(hub_.now()), fate,
                       spare > 0 ? "It will be restarted." : sequel));
  if (spare > 0 || has_arm)
    hub_.Schedule(hub_.now() + kRestartDelay, [this, name] { Replace(name); });
}

void Crew::Replace(const std::string& name) {
  if (const Script* script = robot::FindNamed(scenario_.scripts, name)) return Start(*script);
  robot::AgentSetup setup = sponsor_.SetupOf(name);
  setup.restarted = true;
  Life& life = lives_.at(name);
  if (life.deaths > scenario_.restarts) {
    setup.plans = installation_.AgentSpeakLibrary() / "caretaker.asl";
    setup.watches.clear();
    ReadPlanFiles(setup);
  }
  Start("agent", name, Pack(setup));
  life.pid = children_.at(name).pid();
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
    agents.push_back({name, life.pid, std::min(life.deaths, scenario_.restarts),
                      life.deaths > scenario_.restarts});
  }
  return agents;
}

}  // namespace tandem::launcher
