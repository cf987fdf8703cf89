#include "scenarios/launcher/commands.h"

#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include "agents/agentspeak/parser.h"
#include "scenarios/launcher/program_run.h"
#include "scenarios/launcher/report.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

// Whether it is a lone AgentSpeak file rather than a scenario.
bool IsProgram(const fs::path& file, const Target& target) {
  const auto ends_in = [&](const char* extension) {
    return strcasecmp(file.extension().c_str(), extension) == 0;
  };
  if (ends_in(".yaml") || ends_in(".yml")) return false;
  if (!ends_in(".asl")) {
    throw InputError(fmt::format(
        "{}: error: this is neither a scenario nor an AgentSpeak file\nhint: their names end in "
        ".yaml and .asl",
        file.string()));
  }
  if (!target.assignments.empty()) throw InputError("error: --set and --pieces need a scenario");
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

void KeepApart(const std::string& recording, const std::string& other, std::string_view flag) {
  if (recording.empty() || other.empty() ||
      fs::weakly_canonical(fs::absolute(recording)) != fs::weakly_canonical(fs::absolute(other)))
    return;
  throw InputError(fmt::format("error: --record and {} name the same file, {}", flag, other));
}

// Appending nothing shows that a file can be written, and loses nothing that is in it.
void Write(const std::string& path, std::string_view text, std::ios::openmode mode) {
  if (path.empty()) return;
  if (!(std::ofstream(path, mode) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

}  // namespace

int Run(const RunRequest& request, const Installation& installation) {
  const fs::path file = FindTarget(request.target.name, installation);
  Console console;
  const bool is_program = IsProgram(file, request.target);
  RunOptions options = request.options;
  options.window = request.window.value_or(!is_program);
  if (is_program) {
    if (!request.report.empty() || !request.trace.empty()) {
      throw InputError("error: --report and --trace need a scenario");
    }
    return RunProgram(file, options, installation, console);
  }

  Scenario scenario = ReadScenario(file, OverridesOf(request.target), installation);
  scenario.world.trace = request.trace;
  KeepApart(options.recording, request.report, "--report");
  KeepApart(options.recording, request.trace, "--trace");
  Write(request.report, "", std::ios::app);
  Write(request.trace, "", std::ios::app);

  RunSponsor sponsor(
      {scenario.name, request.target.assignments, ReadSourceFile(file), scenario.agents}, options,
      installation, console);
  const RunResult result = Supervise(scenario, options, installation, sponsor, console);
  const Report report = MakeReport(scenario, options, result);
  Write(request.report, report.json, std::ios::trunc);
  console.Say(report.summary);
  sponsor.End(report.summary);
  if (result.stop_signal) return kSignalled + *result.stop_signal;
  return report.succeeded ? kDone : kGoalNotMet;
}

int Check(const Target& target, const Installation& installation) {
  const fs::path file = FindTarget(target.name, installation);
  if (IsProgram(file, target)) {
    static_cast<void>(agentspeak::ParseProgram(ReadSourceFile(file)));
  } else {
    static_cast<void>(ReadScenario(file, OverridesOf(target), installation));
  }
  Console().Say(file.string() + ": no errors found");
  return kDone;
}

int HandOver(const std::string& helper, std::vector<char*> arguments,
             const Installation& installation) {
  std::string program = installation.Helper(helper);
  if (!fs::exists(program))
    throw InputError(fmt::format("error: this Tandem was built without `tandem {}`", helper));
  arguments.insert(arguments.begin(), program.data());
  arguments.push_back(nullptr);
  execv(program.c_str(), arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + program);
}

}  // namespace tandem::launcher
