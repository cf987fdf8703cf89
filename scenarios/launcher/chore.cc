#include "scenarios/launcher/chore.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/report.h"

namespace tandem::launcher {
namespace {

// No other arm is contacted, nothing is fed or struck by a fault, and a real arm works its real
// tool. The cell already has only the cameras that the chore needs.
void LeaveOnly(const std::string& arm, Scenario& scenario) {
  robot::WorldSetup& world = scenario.world;
  scenario.agents.clear();
  scenario.gateways.clear();
  scenario.workspaces.clear();
  scenario.faults.clear();
  world.pieces = 0;
  world.goal.clear();
  std::erase_if(scenario.scripts, [&](const Script& script) {
    return std::ranges::none_of(world.cell.cameras, [&](const robot::Camera& camera) {
      return script.name == Scenario::kCameraPrefix + camera.name;
    });
  });
  std::erase_if(scenario.remote, [&](const std::string& name) {
    return name != Scenario::kCell && FindNamed(world.cell.cameras, name) == nullptr;
  });
  std::erase_if(world.cell.arms, [&](const robot::Arm& other) { return other.name != arm; });
  std::erase_if(world.drives, [&](const robot::Drive& drive) { return drive.arm != arm; });
  for (robot::Drive& drive : world.drives) drive.virtual_pieces = false;
  world.cell.people.clear();
  if (world.cell.arms[0].agent.empty()) world.cell.arms[0].agent = arm;
}

}  // namespace

std::string Choose(const std::string& name, const std::vector<std::string>& known,
                   std::string_view kind) {
  if (name.empty() && known.size() == 1) return known.front();
  if (std::ranges::count(known, name) > 0) return name;
  if (known.empty()) throw InputError(fmt::format("error: the cell has no {}", kind));
  if (name.empty()) {
    throw InputError(fmt::format("error: say which {0}, with --{0}\nhint: the cell has {1}", kind,
                                 fmt::join(known, ", ")));
  }
  throw InputError(fmt::format("error: the cell has no {} called {}\nhint: {}", kind, name,
                               Suggest(name, known)));
}

int RunChore(const ChoreRequest& request, Scenario scenario, const Installation& installation,
             nlohmann::ordered_json& findings) {
  const robot::Cell& cell = scenario.world.cell;
  for (const std::string& zone : request.chore.claims) Choose(zone, NamesOf(cell.zones), "zone");
  LeaveOnly(Choose(request.arm, NamesOf(cell.arms), "arm"), scenario);
  scenario.chore = request.chore;
  scenario.chore->cell = robot::AsDescribed(cell);
  scenario.world.confirmed = request.confirmed;
  scenario.world.steps = request.steps;

  Console console;
  const RunOptions options = FitToDevices({}, scenario);
  RunSponsor sponsor({scenario.name, request.target.assignments, scenario.files}, options,
                     installation, console);
  const RunResult result = Supervise(scenario, options, installation, sponsor, console);
  sponsor.End("");
  if (result.stop_signal) return kSignalled + *result.stop_signal;
  if (result.ending != Hub::Ending::kStopped || result.findings.empty()) {
    console.Say(MakeReport(scenario, options, result).summary);
    return kGoalNotMet;
  }

  findings = nlohmann::ordered_json::parse(result.findings);
  if (!findings.contains("error")) return kDone;
  console.Say(
      fmt::format("error: {}: {}", findings.value("error", ""), findings.value("reason", "")));
  return kGoalNotMet;
}

}  // namespace tandem::launcher
