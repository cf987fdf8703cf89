#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/launcher/run_options.h"
#include "scenarios/launcher/scenario.h"

// What `tandem` does once its command line has been read. Each gives the exit status, and throws
// `InputError` or `std::system_error` for bad input, before anything has moved.
namespace tandem::launcher {

struct Target {
  std::string name;
  std::vector<std::string> assignments;  ///< Each `KEY=VALUE`.
};

struct RunRequest {
  Target target;
  RunOptions options;
  std::string report;  ///< A file to write, or empty.
  std::string trace;
  bool confirmed = false;
  bool steps = false;
  std::optional<bool>
      window;  ///< Unless the user says, a scenario has one and a lone program none.
};

struct ScenarioExit {
  int status = kDone;
  bool was_signalled = false;  ///< The status alone does not tell, since a plan may ask for any.
};

/// Whether it is a lone AgentSpeak file or a project, rather than a scenario.
[[nodiscard]] bool IsProgram(const std::filesystem::path& file, const RunRequest& request);
[[nodiscard]] Overrides OverridesOf(const Target& target);
/// For a project.
[[nodiscard]] RunOptions WithSettings(RunOptions options, const Overrides& settings);
/// `options`, with the clock that the scenario's devices need.
/// @throws InputError if they ask for another, or if a driver that it needs was not built.
[[nodiscard]] RunOptions FitToDevices(RunOptions options, const Scenario& scenario);

int Run(const RunRequest& request, const Installation& installation);
/// The same for a target that is known to be the scenario in `file`.
[[nodiscard]] ScenarioExit RunScenario(const std::filesystem::path& file, const RunRequest& request,
                                       const Installation& installation);
int Check(const RunRequest& request, const Installation& installation);
/// Becomes the helper program of that name, such as `detect`. It returns only by throwing.
int HandOver(const std::string& helper, std::vector<std::string> arguments,
             const Installation& installation);

}  // namespace tandem::launcher
