#include "scenarios/launcher/scenario.h"

#include <set>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include "agents/project/project.h"
#include "agents/robot/behaviours/repertoire.h"
#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/marks.h"
#include "scenarios/launcher/reader/agent_reader.h"
#include "scenarios/launcher/reader/arm_reader.h"
#include "scenarios/launcher/reader/cell_reader.h"
#include "scenarios/launcher/reader/charter_reader.h"
#include "scenarios/launcher/reader/drive_reader.h"
#include "scenarios/launcher/reader/goal_reader.h"
#include "scenarios/launcher/reader/layers.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

constexpr int kDefaultPieces = 12;

bool IsSimulated(const robot::Camera& camera) { return camera.source.empty(); }

void ReadEnding(const Section& section, robot::WorldSetup& world) {
  const auto is_real = [&](const robot::Place& place) { return IsReal(place, world.cell); };
  const bool feeds = robot::HasSimulatedFeeder(world.cell);
  const bool has_real_pieces = std::ranges::any_of(world.cell.places, is_real);
  if (feeds) world.pieces = kDefaultPieces;
  if (const auto pieces = section.Optional("pieces")) {
    if (!feeds && !has_real_pieces)
      pieces->Fail("there is no feeder for these pieces", "add one under 'feeders'");
    world.pieces = pieces->Integer();
  }
  const auto goal = FindGoal(section);
  if (goal && world.cell.tables.empty())
    goal->Fail("a goal is about a cell, and there is none", "add 'tables'");
  // No referee sees real pieces.
  if (feeds || (goal && !has_real_pieces)) world.goal = ReadGoal(section, world.cell);

  double slowest = 1;
  for (const robot::Arm& arm : world.cell.arms) slowest = std::min(slowest, arm.speed);
  world.patience /= slowest;
  world.stall_warning /= slowest;
  section.Read("patience", world.patience);
  section.Read("stall_warning", world.stall_warning);
}

std::vector<std::string> ReadLibraries(const Section& section, const Installation& installation) {
  std::vector<std::string> libraries;
  for (const Setting& library : section.Items("libraries")) {
    const fs::path shipped = installation.HelperFolder() / library.Text();
    std::error_code absent;
    const bool is_shipped = !fs::exists(library.Path(), absent) && fs::exists(shipped, absent);
    libraries.push_back(fs::absolute(is_shipped ? shipped : library.Path()));
    try {
      static_cast<void>(robot::ExtensionsFrom(libraries));
    } catch (const std::runtime_error& error) {
      library.Fail(error.what(), "build it first; its path is taken from the scenario's folder");
    }
  }
  return libraries;
}

void ReadRemote(const Section& section, Scenario& scenario) {
  std::vector<std::string> names = scenario.AgentNames();
  for (const robot::Camera& camera : scenario.world.cell.cameras) {
    if (!IsSimulated(camera)) names.push_back(camera.name);
  }
  if (scenario.has_world()) names.emplace_back(Scenario::kCell);
  for (const Setting& item : section.Among("remote", names, "agent or real camera")) {
    if (std::ranges::count(names, item.Text()) > 1) {
      item.Fail(item.Text() + " names both an agent and a device", "rename one");
    }
    if (std::ranges::count(scenario.remote, item.Text()) == 0)
      scenario.remote.push_back(item.Text());
  }
  section.Read("grace", scenario.grace);
}

void ReadInto(Scenario& scenario, const fs::path& file, const Overrides& overrides,
              const Installation& installation, Problems& problems) {
  const Section section(LoadLayers(file, overrides, installation, scenario.files));
  if (const auto restarts = section.Optional("restarts")) scenario.restarts = restarts->Integer();
  const std::vector<std::string> libraries = ReadLibraries(section, installation);

  robot::Cell& cell = scenario.world.cell = ReadFurniture(section, installation, problems);
  const std::vector<robot::Table> unmarked = cell.tables;
  problems.Try([&] { Marks(file, cell).Apply(cell); });
  RobotReader robots(installation);
  problems.ReadEach(section.Named("arms"), [&](const std::string& name, const Setting& arm) {
    cell.arms.push_back(ReadArm(name, Section(arm), section, unmarked, robots, cell, problems));
    ReadDrive(arm, libraries, installation, cell.arms.back(), scenario.world);
  });
  scenario.warnings = problems.warnings();
  scenario.world.driver_program = installation.FrankaDriver();
  problems.Try([&] { ReadEnding(section, scenario.world); });
  ReadAgents(section, libraries, installation, scenario, problems);
  if (HasWorkspaces(section) && problems.all().empty()) {
    problems.Try([&] { ReadCharter(section, libraries, scenario); });
  }
  problems.Try([&] { ReadRemote(section, scenario); });
  problems.ReadEach(section.Named("faults"), [&](const std::string& name, const Setting& fault) {
    scenario.faults.push_back(ReadFault(name, fault, scenario.world, scenario.AgentNames()));
  });
}

// Its only one, or the one that is named after it.
std::optional<fs::path> FindProjectIn(const fs::path& folder) {
  std::set<std::string> projects;
  std::error_code absent;
  for (const fs::path& entry : fs::directory_iterator(folder, absent)) {
    if (IsProject(entry) && !entry.filename().string().starts_with('.')) projects.insert(entry);
  }
  if (projects.empty()) return std::nullopt;
  for (const fs::path project : projects) {
    if (projects.size() == 1 || project.stem() == fs::canonical(folder).filename()) return project;
  }
  throw InputError(fmt::format("{}: error: this folder has several projects\nhint: name one: {}",
                               folder.string(), fmt::join(projects, ", ")));
}

}  // namespace

std::vector<std::string> Scenario::AgentNames() const {
  std::vector<std::string> names = NamesOf(agents);
  for (const Script& script : scripts) {
    if (script.is_agent) names.push_back(script.name);
  }
  return names;
}

bool Scenario::has_real_device() const {
  return world.has_real_arm() || !std::ranges::all_of(world.cell.cameras, IsSimulated);
}

bool Scenario::needs_simulation() const {
  const auto real_arms = std::ranges::count(world.drives, false, &robot::Drive::emulated);
  return !has_real_device() || real_arms < std::ssize(world.cell.arms) ||
         std::ranges::any_of(world.cell.cameras, IsSimulated);
}

bool IsScenarioFile(const fs::path& file) {
  const std::string extension = file.extension();
  return strcasecmp(extension.c_str(), ".yaml") == 0 || strcasecmp(extension.c_str(), ".yml") == 0;
}

fs::path FindTarget(const std::string& target, const Installation& installation) {
  std::error_code absent;
  fs::path in_folder = fs::path(target) / "scenario.yaml";
  if (fs::exists(in_folder, absent)) return in_folder;
  if (fs::is_regular_file(target, absent)) return target;
  if (std::optional<fs::path> project = FindProjectIn(target)) return *project;
  const std::vector<std::string> shipped = installation.ScenarioNames();
  if (std::ranges::count(shipped, target) > 0) return installation.Scenario(target);

  const std::string nearest = DidYouMean(target, shipped);
  throw InputError(fmt::format(
      "{}: error: {}\nhint: {}", target,
      fs::is_directory(target, absent) ? "this folder has no scenario.yaml, and no project"
                                       : "there is no such file, folder or shipped scenario",
      nearest.empty() ? fmt::format("the shipped scenarios are: {}", fmt::join(shipped, ", "))
                      : nearest));
}

Scenario DraftScenario(const fs::path& file, const Overrides& overrides,
                       const Installation& installation) {
  const bool named_by_folder = file.filename() == "scenario.yaml";
  Scenario scenario{named_by_folder
                        ? fs::weakly_canonical(fs::absolute(file)).parent_path().filename()
                        : file.stem()};
  Problems problems;
  problems.Try([&] { ReadInto(scenario, file, overrides, installation, problems); });
  scenario.problems = problems.all();
  return scenario;
}

Scenario ReadScenario(const fs::path& file, const Overrides& overrides,
                      const Installation& installation) {
  Scenario scenario = DraftScenario(file, overrides, installation);
  std::vector<std::string> reports;
  for (const Problem& problem : scenario.problems) reports.push_back(problem.report);
  if (reports.empty()) return scenario;
  const auto is_in_the_cell = [](const Problem& problem) { return problem.p_W.has_value(); };
  if (const fs::path marks = Marks::FileBeside(file);
      fs::exists(marks) && std::ranges::any_of(scenario.problems, is_in_the_cell)) {
    reports.push_back(
        marks.string() +
        ": note: what is marked here stands at its marks, whatever the scenario says");
  }
  throw InputError(fmt::format("{}", fmt::join(reports, "\n")));
}

}  // namespace tandem::launcher
