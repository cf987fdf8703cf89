// The command line of `tandem`.

#include <charconv>
#include <limits>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "agents/agentspeak/actions/standard_actions.h"
#include "agents/agentspeak/diagnostic.h"
#include "scenarios/launcher/commands.h"
#include "scenarios/launcher/inspect.h"
#include "scenarios/launcher/test_command.h"

namespace tandem::launcher {
namespace {

// CLI11 would read "-1" as a huge seed and "010" as eight.
template <class Number>
Number Read(const std::string& flag, const std::string& text, Number least,
            std::string_view expected) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !(number >= least)) {
    throw CLI::ValidationError(flag, fmt::format("expected {}, not '{}'", expected, text));
  }
  return number;
}

void AddFlag(CLI::App& command, const std::string& flag, const std::string& value_name,
             const std::string& help, const std::function<void(const std::string&)>& take) {
  command.add_option_function<std::string>(flag, take, help)->type_name(value_name);
}

void AddTarget(CLI::App& command, Target& target) {
  command
      .add_option(
          "TARGET", target.name,
          "A shipped scenario's name, a scenario's folder or file, or an .asl or .mas2j file")
      ->required()
      ->type_name("");
  command
      .add_option("--set", target.assignments,
                  "Override a setting of the scenario; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void AddLibraries(CLI::App& command, RunOptions& options) {
  command
      .add_option("--library", options.libraries,
                  "Load your own C++ actions and environments; may be repeated")
      ->type_name("FILE.so")
      ->allow_extra_args(false);
}

// What `run` and `test` have in common.
void AddRunning(CLI::App& command, RunOptions& options, const std::string& at_the_limit) {
  AddLibraries(command, options);
  command.add_flag("--explain", options.explain,
                   "For each goal that fails, print its stack and why each plan did not apply");
  AddFlag(command, "--seed", "N", "What every random choice follows from (1)",
          [&](const auto& text) {
            options.seed = Read<std::uint64_t>("--seed", text, 0, "a whole number, 0 or more");
          });
  AddFlag(command, "--time-limit", "S", at_the_limit, [&](const auto& text) {
    options.time_limit = FromSeconds(Read("--time-limit", text, 0.0, "a number of seconds"));
  });
}

CLI::App* AddTest(CLI::App& app, TestRequest& request) {
  CLI::App& test = *app.add_subcommand("test", "Run AgentSpeak tests, in simulated time");
  test.add_option("PATH", request.paths, "An .asl file with @[test] plans, or a folder to search")
      ->required()
      ->type_name("");
  AddRunning(test, request.options, "Fail a test after this many simulated seconds (600)");
  test.add_option("--junit", request.junit, "Write the results as JUnit XML")->type_name("FILE");
  test.footer("Example:\n  tandem test my-cell/tests --junit results.xml");
  return &test;
}

void AddWatching(CLI::App& run, RunRequest& request) {
  RunOptions& options = request.options;
  CLI::Option* headless =
      run.add_flag_callback("--headless", [&] { request.window = false; }, "Open no window");
  run.add_flag_callback(
         "--view", [&] { request.window = true; }, "Open the window, even for a lone .asl file")
      ->excludes(headless);
  run.add_flag("--stay", options.stay,
               "Keep the window open after the run, even away from a terminal");
  run.add_flag("--paused", options.paused, "Start paused");
  run.add_option(
         "--break", options.breakpoints,
         "Stop at FILE:LINE, 'belief PATTERN', 'message PATTERN' or 'failure'; may be repeated")
      ->type_name("WHERE")
      ->allow_extra_args(false);
  run.add_option("--record", options.recording, "Write a recording, for `tandem view`")
      ->type_name("FILE");
}

CLI::App* AddInspect(CLI::App& app, InspectRequest& request) {
  CLI::App& inspect = *app.add_subcommand("inspect", "Print a mind of a running cell");
  inspect.add_option("AGENT", request.agent, "Without one, it prints what each agent waits for")
      ->type_name("");
  AddFlag(inspect, "--pid", "PID", "Which `tandem run` to ask, if you have several",
          [&](const auto& text) { request.pid = Read("--pid", text, 1, "a process id"); });
  inspect.add_flag("--json", request.json, "Print JSON");
  inspect.footer("Example:\n  tandem inspect arm2 --json");
  return &inspect;
}

CLI::App* AddRun(CLI::App& app, RunRequest& request) {
  constexpr double kTiny = 1e-3;
  CLI::App& run = *app.add_subcommand("run", "Run a scenario, an AgentSpeak file or a project");
  AddTarget(run, request.target);
  RunOptions& options = request.options;
  AddWatching(run, request);
  AddRunning(run, options, "Stop after this many simulated seconds");
  AddFlag(run, "--pieces", "N", "How many pieces to feed", [&](const auto& text) {
    request.target.assignments.push_back(
        fmt::format("pieces={}", Read("--pieces", text, 1, "a whole number, 1 or more")));
  });
  AddFlag(run, "--speed", "X|max",
          "Simulated seconds a wall second (1 with the window, max without)",
          [&](const auto& text) {
            options.speed = text == "max"
                                ? std::numeric_limits<double>::infinity()
                                : Read("--speed", text, kTiny, "'max' or a number from 0.001");
          });
  run.add_option("--report", request.report, "Write the referee's report, as JSON")
      ->type_name("FILE");
  run.add_option("--trace", request.trace, "Write joint angles at every step, as CSV")
      ->type_name("FILE");
  run.footer("Example:\n  tandem run factory --seed 7 --set arms.arm1.speed=0.5 --report run.json");
  return &run;
}

// The first word that `command` did not understand, with the nearest that it would have.
std::string ExplainExtra(const CLI::App& command) {
  const std::string word = command.remaining().front();
  std::vector<std::string> known;
  for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  for (const CLI::App* other : command.get_subcommands({})) known.push_back(other->get_name());
  const std::string nearest = DidYouMean(word, known);
  return fmt::format("error: unknown argument '{}'\nhint: {}", word,
                     nearest.empty() ? "--help lists the commands and flags" : nearest);
}

int Main(int argc, char** argv) {
  const Installation installation = Installation::OfThisProgram();
  for (const std::string helper : {"detect", "view"}) {
    if (argc > 1 && argv[1] == helper)
      return HandOver(helper, {argv + 2, argv + argc}, installation);
  }

  CLI::App app("Tandem runs cells of robot arms that are driven by hybrid agents.", "tandem");
  app.set_version_flag("--version", "tandem " TANDEM_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  RunRequest request;
  const CLI::App* run = AddRun(app, request);
  CLI::App* check =
      app.add_subcommand("check", "Find errors in a scenario or a file, without running it");
  AddTarget(*check, request.target);
  AddLibraries(*check, request.options);
  check->footer("Example:\n  tandem check my-cell");
  TestRequest tests;
  const CLI::App* test = AddTest(app, tests);
  CLI::App* actions =
      app.add_subcommand("actions", "List AgentSpeak's standard actions and functions");
  actions->footer("Example:\n  tandem actions | grep queue");
  app.add_subcommand("view", "Watch a running cell, or replay a recording");
  InspectRequest inspection;
  const CLI::App* inspect = AddInspect(app, inspection);
  app.add_subcommand("detect", "Find the pieces in an image");
  app.footer("Example:\n  tandem run factory");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw InputError(
        fmt::format("error: {}\nhint: --help lists the commands and flags", error.what()));
  }
  for (const CLI::App* command :
       std::initializer_list<const CLI::App*>{&app, run, check, test, actions, inspect}) {
    if (!command->remaining().empty()) throw InputError(ExplainExtra(*command));
  }
  if (run->parsed()) return Run(request, installation);
  if (check->parsed()) return Check(request, installation);
  if (test->parsed()) return Test(tests, installation);
  if (actions->parsed()) {
    fmt::print("{}", agentspeak::StandardActionsManual());
    return kDone;
  }
  if (!inspect->parsed()) throw InputError(app.help());
  fmt::print("{}", Inspect(inspection));
  return kDone;
}

}  // namespace
}  // namespace tandem::launcher

int main(int argc, char** argv) {
  try {
    return tandem::launcher::Main(argc, argv);
  } catch (const tandem::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
  }
  return tandem::launcher::kBadInput;
}
