#include "scenarios/launcher/scenario.h"

#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/parser.h"
#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/arm_reader.h"
#include "scenarios/launcher/cell_reader.h"
#include "scenarios/launcher/drive_reader.h"
#include "scenarios/launcher/marks.h"
#include "scenarios/launcher/plan_files.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

constexpr int kDefaultPieces = 12;
constexpr int kMostPieces = 1'000'000;
constexpr int kMostRestarts = 1'000'000;

void ReadPlans(const Setting& setting, robot::AgentSetup& agent,
               std::vector<std::string>& warnings) {
  agent.plans = setting.Path();
  try {
    for (std::string& warning : ReadPlanFiles(agent)) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
    }
  } catch (const std::system_error& error) {
    setting.Fail(error.what(), "in a scenario, the path is taken from the scenario's folder");
  }
}

std::string ReadBelief(const Setting& setting) {
  std::string text = setting.Text();
  bool is_belief = false;
  try {
    const Term belief = agentspeak::ParseTerm(text);
    is_belief = belief.is_literal() && belief.op() == Operator::kNone;
  } catch (const InputError&) {
    // The place that matters is the one in the scenario, which is reported below.
  }
  if (!is_belief) {
    setting.Fail(fmt::format("'{}' is not a belief", text),
                 "write it as in AgentSpeak, and in quotes if it has a comma: \"route(a, b)\"");
  }
  return text;
}

// An agent is told where things are, but not of other arms, of flaws, nor of what will be fed.
robot::Cell PartFor(const robot::Arm& arm, robot::Cell cell) {
  cell.arms = {arm};
  for (robot::Place& place : cell.places) place.feeder.reset();
  return robot::AsDescribed(std::move(cell));
}

robot::AgentSetup ReadAgent(const std::string& name, const Setting& setting,
                            const std::vector<std::string>& agent_names, Scenario& scenario) {
  robot::Cell& cell = scenario.world.cell;
  const Section section(setting, {"plans", "arm", "beliefs", "contacts", "watches"});
  if (robot::FindNamed(cell.zones, name) != nullptr) {
    setting.Fail(name + " is the name of both an agent and a zone",
                 "each has a presence: rename one");
  }
  robot::AgentSetup agent{.name = name};
  std::vector<std::string> places;
  if (const auto arm_name = section.Optional("arm")) {
    robot::Arm& arm = *std::ranges::find(cell.arms, arm_name->OneOf(NamesOf(cell.arms), "arm"),
                                         &robot::Arm::name);
    if (!arm.agent.empty()) {
      arm_name->Fail(arm.name + " already belongs to " + arm.agent, "an arm has one agent");
    }
    arm.agent = name;
    agent.cell = PartFor(arm, cell);
    places = arm.places;
  }
  for (const Setting& belief : section.Items("beliefs"))
    agent.beliefs.push_back(ReadBelief(belief));
  for (const Setting& contact : section.Items("contacts")) {
    agent.contacts.push_back(contact.OneOf(agent_names, "agent"));
  }
  for (const Setting& place : section.Items("watches")) {
    agent.watches.push_back(place.OneOf(places, "place of this agent's arm"));
  }
  ReadPlans(section.Required("plans"), agent, scenario.warnings);
  return agent;
}

bool IsSimulated(const robot::Camera& camera) { return camera.source.empty(); }

void ReadGoal(const Section& section, robot::WorldSetup& world) {
  if (robot::HasSimulatedFeeder(world.cell)) world.pieces = kDefaultPieces;
  if (const auto pieces = section.Optional("pieces")) {
    const auto is_real = [&](const robot::Place& place) { return IsReal(place, world.cell); };
    if (world.pieces == 0 && std::ranges::none_of(world.cell.places, is_real))
      pieces->Fail("there is no feeder for these pieces", "add one under 'feeders'");
    world.pieces = pieces->Integer(1, kMostPieces);
  }
  double slowest = 1;
  for (const robot::Arm& arm : world.cell.arms) slowest = std::min(slowest, arm.speed);
  world.patience /= slowest;
  world.stall_warning /= slowest;
  if (const auto patience = section.Optional("patience"))
    world.patience = patience->Seconds(1, 1e6);
  if (const auto warning = section.Optional("stall_warning"))
    world.stall_warning = warning->Seconds(1, 1e6);
}

// The whole of `file`, laid over the scenario that it extends.
Setting Load(const fs::path& file, const Overrides& overrides, const Installation& installation,
             std::vector<SourceFile>& files) {
  constexpr std::size_t kMostFiles = 8;
  const SourceFile source = files.emplace_back(ReadSourceFile(file));
  const Setting own = Setting::Load(source, {});
  // Before the keys are checked, since a newer format may have keys that this release lacks.
  if (const auto format = own.Find("format");
      format && format->Integer(1, 1000) > kScenarioFormat) {
    format->Fail("this scenario is in a newer format than this Tandem reads", "upgrade Tandem");
  }
  const Setting root = Setting::Load(source, overrides);
  const std::optional<Setting> base = own.Find("extends");
  if (!base) return root;
  if (files.size() == kMostFiles) {
    base->Fail(fmt::format("scenarios extend each other more than {} deep", kMostFiles),
               "is there one that extends itself?");
  }
  const std::vector<std::string> shipped = installation.ScenarioNames();
  fs::path next = base->Path();
  if (fs::is_directory(next)) next /= "scenario.yaml";
  if (!fs::exists(next)) next = installation.Scenario(base->OneOf(shipped, "file or scenario"));
  return root.Over(Load(next, overrides, installation, files));
}

}  // namespace

bool Scenario::has_real_device() const {
  return world.has_real_arm() || !std::ranges::all_of(world.cell.cameras, IsSimulated);
}

bool Scenario::needs_simulation() const {
  const auto real_arms = std::ranges::count(world.drives, false, &robot::Drive::emulated);
  return !has_real_device() || real_arms < std::ssize(world.cell.arms) ||
         std::ranges::any_of(world.cell.cameras, IsSimulated);
}

fs::path FindTarget(const std::string& target, const Installation& installation) {
  std::error_code absent;
  fs::path in_folder = fs::path(target) / "scenario.yaml";
  if (fs::exists(in_folder, absent)) return in_folder;
  if (fs::is_regular_file(target, absent)) return target;
  for (const fs::path& entry : fs::directory_iterator(target, absent)) {
    if (entry.extension() != ".mas2j") continue;
    if (entry.stem() == fs::canonical(target).filename()) return entry;
  }
  const std::vector<std::string> shipped = installation.ScenarioNames();
  if (std::ranges::count(shipped, target) > 0) return installation.Scenario(target);

  const std::string nearest = DidYouMean(target, shipped);
  throw InputError(fmt::format(
      "{}: error: {}\nhint: {}", target,
      fs::is_directory(target, absent) ? "this folder has no scenario.yaml"
                                       : "there is no such file, folder or shipped scenario",
      nearest.empty() ? fmt::format("the shipped scenarios are: {}", fmt::join(shipped, ", "))
                      : nearest));
}

Scenario ReadScenario(const fs::path& file, const Overrides& overrides,
                      const Installation& installation) {
  std::vector<SourceFile> files;
  const Section section(
      Load(file, overrides, installation, files),
      {"format", "extends", "pieces", "patience", "stall_warning", "restarts", "agents", "tables",
       "cameras", "feeders", "places", "bins", "zones", "arms", "faults"});
  const bool named_by_folder = file.filename() == "scenario.yaml";
  Scenario scenario{named_by_folder ? fs::canonical(file).parent_path().filename() : file.stem()};
  scenario.files = std::move(files);
  if (const auto restarts = section.Optional("restarts")) {
    scenario.restarts = restarts->Integer(0, kMostRestarts);
  }

  robot::Cell& cell = scenario.world.cell = ReadFurniture(section);
  const std::vector<robot::Table> unmarked = cell.tables;
  Marks(file, cell).Apply(cell);
  for (const auto& [name, arm] : section.Named("arms")) {
    cell.arms.push_back(ReadArm(name, arm, cell, unmarked, installation));
    ReadDrive(arm, cell.arms.back(), scenario.world);
  }
  scenario.world.driver_program = installation.Helper("franka");
  ReadGoal(section, scenario.world);

  const Setting::Entries agents = section.Required("agents").Named();
  std::vector<std::string> names;
  for (const auto& [name, agent] : agents) names.push_back(name);
  for (const auto& [name, agent] : agents)
    scenario.agents.push_back(ReadAgent(name, agent, names, scenario));
  for (const auto& [name, fault] : section.Named("faults")) {
    scenario.faults.push_back(ReadFault(name, fault, scenario.world, names));
  }
  return scenario;
}

}  // namespace tandem::launcher
