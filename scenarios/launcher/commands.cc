#include "scenarios/launcher/commands.h"

#include <system_error>

#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include "agents/project/project.h"
#include "scenarios/launcher/output_file.h"
#include "scenarios/launcher/program_run.h"
#include "scenarios/launcher/report.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

void KeepApart(const std::string& recording, const std::string& other, std::string_view flag) {
  if (recording.empty() || other.empty() ||
      fs::weakly_canonical(fs::absolute(recording)) != fs::weakly_canonical(fs::absolute(other)))
    return;
  throw InputError(fmt::format("error: --record and {} name the same file, {}", flag, other));
}

}  // namespace

bool IsProgram(const fs::path& file, const RunRequest& request) {
  if (IsScenarioFile(file)) {
    if (request.options.libraries.empty()) return false;
    throw InputError(
        "error: --library needs an .asl file or a project\nhint: a scenario names its own, "
        "under 'libraries'");
  }
  if (strcasecmp(file.extension().c_str(), ".asl") != 0 && !IsProject(file)) {
    throw InputError(fmt::format(
        "{}: error: this is neither a scenario nor an AgentSpeak file\nhint: their names end in "
        ".yaml, .asl, .mas2j and .jcm",
        file.string()));
  }
  if (!request.target.assignments.empty() && !IsProject(file))
    throw InputError("error: --set and --pieces need a scenario or a project");
  return true;
}

Overrides OverridesOf(const Target& target) {
  Overrides overrides;
  for (const std::string& assignment : target.assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw InputError(SourceFile{"--set", assignment}.Report(
          1, static_cast<int>(assignment.size()) + 1, "expected '=' and a value",
          "write it as in --set arms.arm1.speed=0.5"));
    }
    overrides[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
  return overrides;
}

RunOptions WithSettings(RunOptions options, const Overrides& settings) {
  options.settings.assign(settings.begin(), settings.end());
  return options;
}

RunOptions FitToDevices(RunOptions options, const Scenario& scenario) {
  const robot::WorldSetup& world = scenario.world;
  const auto franka =
      std::ranges::find_if(world.drives, [](const robot::Drive& drive) { return !drive.own; });
  if (franka != world.drives.end() && !fs::exists(world.driver_program)) {
    throw InputError(fmt::format(
        "error: {} needs the Franka driver, and this Tandem was built without it\nhint: install "
        "libfranka 0.9.2, and build the driver (docs/real-arms.md)",
        franka->arm));
  }
  options.has_real_arm = world.has_real_arm();
  for (const Gateway& gateway : scenario.gateways) {
    if (fs::exists(Installation::OfThisProgram().Helper(gateway.kind))) continue;
    throw InputError("error: this Tandem was built without its gateways");
  }
  if (!scenario.remote.empty() && options.listen.empty()) {
    throw InputError(fmt::format(
        "error: {} is to join from another machine\nhint: give `tandem run` --listen, or run all "
        "here with --set remote=[]",
        scenario.remote.front()));
  }
  options.keeps_real_time = scenario.has_real_device() || !scenario.gateways.empty();
  if (!options.keeps_real_time) return options;
  if (options.speed.value_or(1) != 1) {
    throw InputError(
        "error: a cell with a real device or a gateway runs by the wall clock, so --speed must be "
        "1\nhint: an "
        "arm's own speed is set as in --set arms.NAME.speed=0.1");
  }
  options.speed = 1;
  return options;
}

int Run(const RunRequest& request, const Installation& installation) {
  const fs::path file = FindTarget(request.target.name, installation);
  if (!IsProgram(file, request)) return RunScenario(file, request, installation).status;

  RunOptions options = request.options;
  // A project that is asked for by its folder or its name is run as any scenario is.
  options.keeps_wall_time = file == request.target.name;
  options.window = request.window.value_or(!options.keeps_wall_time);
  if (!request.trace.empty() || request.steps) {
    throw InputError("error: --trace and --step need a scenario");
  }
  KeepApart(options.recording, request.report, "--report");
  Console console;
  return RunProgram(file, WithSettings(options, OverridesOf(request.target)), request.report,
                    installation, console);
}

ScenarioExit RunScenario(const fs::path& file, const RunRequest& request,
                         const Installation& installation) {
  Scenario scenario = ReadScenario(file, OverridesOf(request.target), installation);
  RunOptions options = FitToDevices(request.options, scenario);
  options.window = request.window.value_or(true);
  if (!request.trace.empty() && !scenario.needs_simulation()) {
    throw InputError("error: --trace needs a simulation\nhint: --record keeps a real arm's joints");
  }
  if (!request.trace.empty() && std::ranges::count(scenario.remote, Scenario::kCell) > 0) {
    throw InputError(
        "error: --trace needs the simulation on this machine\nhint: --record works anywhere");
  }
  scenario.world.trace = request.trace;
  scenario.world.will = {request.report, ReportHead(scenario.name, options)};
  scenario.world.confirmed = request.confirmed;
  scenario.world.steps = request.steps;
  for (robot::AgentSetup& agent : scenario.agents) agent.explains = options.explain;
  KeepApart(options.recording, request.report, "--report");
  KeepApart(options.recording, request.trace, "--trace");
  WriteOutput(request.report, "", std::ios::app);
  WriteOutput(request.trace, "", std::ios::app);

  Console console;
  RunSponsor sponsor({scenario.name, request.target.assignments, scenario.files, scenario.agents},
                     options, installation, console, &scenario);
  const RunResult result = Supervise(scenario, options, installation, sponsor, console);
  const Report report = MakeReport(scenario, options, result);
  WriteOutput(request.report, report.json, std::ios::trunc);
  console.Say(report.summary);
  sponsor.End(report.summary);
  if (result.stop_signal) return {kSignalled + *result.stop_signal, /*was_signalled=*/true};
  if (result.requested_status != 0) return {result.requested_status};
  return {report.succeeded ? kDone : kGoalNotMet};
}

int Check(const RunRequest& request, const Installation& installation) {
  const fs::path file = FindTarget(request.target.name, installation);
  const std::vector<std::string> warnings =
      IsProgram(file, request)
          ? CheckProgram(file, WithSettings(request.options, OverridesOf(request.target)),
                         installation)
          : ReadScenario(file, OverridesOf(request.target), installation).warnings;
  Console console;
  for (const std::string& warning : warnings) console.Say(warning);
  console.Say(file.string() + ": no errors found");
  return kDone;
}

int HandOver(const std::string& helper, std::vector<std::string> arguments,
             const Installation& installation) {
  std::string program = installation.Helper(helper);
  if (!fs::exists(program))
    throw InputError(fmt::format("error: this Tandem was built without `tandem {}`", helper));
  std::vector<char*> argv = {program.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execv(program.c_str(), argv.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + program);
}

}  // namespace tandem::launcher
