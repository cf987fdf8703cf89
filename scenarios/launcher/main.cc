// The command line of `tandem`.

#include <functional>
#include <map>
#include <numbers>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "agents/agentspeak/actions/manual.h"
#include "agents/agentspeak/diagnostic.h"
#include "common/command_line.h"
#include "scenarios/launcher/arm_command.h"
#include "scenarios/launcher/calibrate_command.h"
#include "scenarios/launcher/commands.h"
#include "scenarios/launcher/device_commands.h"
#include "scenarios/launcher/flags.h"
#include "scenarios/launcher/inspect.h"
#include "scenarios/launcher/network_flags.h"
#include "scenarios/launcher/preview.h"
#include "scenarios/launcher/starter.h"
#include "scenarios/launcher/sweep/command.h"
#include "scenarios/launcher/test_command.h"
#include "scenarios/launcher/version.h"

namespace tandem::launcher {
namespace {

void AddTarget(CLI::App& command, Target& target) {
  command
      .add_option(
          "TARGET", target.name,
          "A shipped scenario's name, a scenario's folder or file, or an .asl, .mas2j or .jcm file")
      ->required()
      ->type_name("");
  AddOverrides(command, target);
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
  AddSeed(command, options.seed);
  AddFlag(command, "--time-limit", "S", at_the_limit, [&](const auto& text) {
    options.time_limit = FromSeconds(Read("--time-limit", text, 0.0, "a number of seconds"));
  });
}

CLI::App* AddTest(CLI::App& app, TestRequest& request) {
  CLI::App& test = *app.add_subcommand("test", "Run AgentSpeak tests, in simulated time");
  test.add_option("PATH", request.paths,
                  "An .asl file with @[test] plans, a scenario, or a folder to search")
      ->required()
      ->type_name("");
  AddRunning(test, request.options,
             "Fail a test after this many simulated seconds (600; none for a scenario)");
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
  AddJoining(inspect, request);
  inspect.add_flag("--json", request.json, "Print JSON");
  inspect.footer("Example:\n  tandem inspect arm2 --json");
  return &inspect;
}

CLI::App* AddRun(CLI::App& app, RunRequest& request) {
  CLI::App& run = *app.add_subcommand("run", "Run a scenario, an AgentSpeak file or a project");
  AddTarget(run, request.target);
  RunOptions& options = request.options;
  AddWatching(run, request);
  AddListening(run, options);
  AddRunning(run, options, "Stop after this many simulated seconds");
  AddPieces(run, request.target, "How many pieces to feed, or in a real cell to wait for");
  AddConsent(run, request.confirmed, request.steps);
  AddFlag(run, "--speed", "X|max",
          "Simulated seconds a wall second (1 with the window, max without)",
          [&](const auto& text) { options.speed = ReadSpeed(text); });
  run.add_option("--report", request.report, "Write the report, as JSON")->type_name("FILE");
  run.add_option("--trace", request.trace, "Write joint angles at every step, as CSV")
      ->type_name("FILE");
  run.footer("Example:\n  tandem run factory --seed 7 --set arms.arm1.speed=0.5 --report run.json");
  return &run;
}

// Two whole numbers with `between` between them. One alone stands for both.
template <class Number>
std::pair<Number, Number> ReadPair(const std::string& flag, const std::string& text, char between,
                                   Number least, std::string_view expected) {
  const std::size_t middle = text.find(between);
  const Number first = Read(flag, text.substr(0, middle), least, expected);
  if (middle == std::string::npos) return {first, first};
  return {first, Read(flag, text.substr(middle + 1), first, expected)};
}

CLI::App* AddSweep(CLI::App& app, sweep::Request& request) {
  CLI::App& command = *app.add_subcommand("sweep", "Run many seeds and settings, on every core");
  AddTarget(command, request.target);
  command.get_option("--set")->description(
      "Override a setting. Several values, after commas or in more flags, make a grid.");
  AddFlag(command, "--seeds", "A-B", "Each of these, for each point of the grid",
          [&](const auto& text) {
            std::tie(request.first_seed, request.last_seed) =
                ReadPair<std::uint64_t>("--seeds", text, '-', 0, "a rising range, as in 1-100");
          });
  command.get_option("--seeds")->required();
  AddPieces(command, request.target, "How many pieces to feed in each run");
  AddFlag(command, "--time-limit", "S", "Stop each run after this many simulated seconds",
          [&](const auto& text) {
            request.time_limit = Read("--time-limit", text, 1e-3, "a number of seconds");
          });
  AddFlag(command, "--timeout", "S", "Fail a run after this many wall seconds (120, and 2 a piece)",
          [&](const auto& text) {
            request.timeout = Read("--timeout", text, 1e-3, "a number of seconds");
          });
  AddFlag(command, "--jobs", "N", "How many runs at once (one a core)", [&](const auto& text) {
    request.jobs = Read("--jobs", text, 1, "a whole number, 1 or more");
  });
  AddFlag(command, "--shard", "K/N", "Make only every Nth run, from the Kth",
          [&](const auto& text) {
            constexpr const char* kExpected = "K/N, with K from 1 to N";
            if (text.find('/') == std::string::npos)
              throw CLI::ValidationError("--shard", kExpected);
            std::tie(request.shard, request.shards) = ReadPair("--shard", text, '/', 1, kExpected);
          });
  command.add_option("--out", request.out, "The folder for the results (a new one)")
      ->type_name("DIR");
  command.add_flag("--resume", request.resume, "Make only the runs that the folder lacks");
  command.footer(
      "Example:\n  tandem sweep factory-chaos --seeds 1-100 --set arms.arm1.speed=0.5,1");
  return &command;
}

CLI::App* AddMerge(CLI::App& app, std::vector<std::string>& folders, std::string& out) {
  CLI::App& merge = *app.add_subcommand("merge", "Join the shards of a sweep");
  merge.add_option("DIR", folders, "Their folders")->required()->type_name("");
  merge.add_option("--out", out, "The folder for the whole (a new one)")->type_name("DIR");
  merge.footer("Example:\n  tandem merge shards/* --out whole");
  return &merge;
}

void AddScenario(CLI::App& command, Target& target) {
  command.add_option("SCENARIO", target.name, "A shipped scenario's name, or a folder or file")
      ->required()
      ->type_name("");
  AddOverrides(command, target);
}

void AddClaims(CLI::App& command, robot::Chore& chore) {
  command.add_option("--claim", chore.claims, "Let the arm into a zone; may be repeated")
      ->type_name("ZONE")
      ->allow_extra_args(false);
}

CLI::App* AddArm(CLI::App& app, ArmRequest& request) {
  using Kind = robot::Chore::Kind;
  CLI::App& arm = *app.add_subcommand("arm", "Read, move or recover one arm, on any driver");
  arm.require_subcommand(1)->fallthrough();
  arm.add_option("--scenario", request.target.name, "The scenario (the one in this folder)")
      ->type_name("SCENARIO");
  arm.add_option("--arm", request.arm, "Which arm, if it has several")->type_name("NAME");
  AddOverrides(arm, request.target);
  AddConsent(arm, request.confirmed, request.steps);
  AddClaims(arm, request.chore);
  arm.add_flag("--json", request.json, "Print JSON");
  arm.footer("Example:\n  tandem arm move 0.4 0 0.2 --scenario my-cell");

  const auto add = [&](const char* name, Kind kind, const char* help) {
    return arm.add_subcommand(name, help)->callback([&request, kind] {
      request.chore.kind = kind;
    });
  };
  add("state", Kind::kRead, "Print its joints, its tool's place and any fault");
  add("park", Kind::kPark, "Go to its parking place");
  add("grip", Kind::kGrip, "Take hold with the tool");
  add("let-go", Kind::kLetGo, "Let go with the tool");
  add("recover", Kind::kRecover, "Clear a fault");
  const std::map<std::string, double> radians = {{"rad", 1}, {"deg", std::numbers::pi / 180}};
  CLI::App* move = add("move", Kind::kMove, "Take the tool's tip to a point, pointing down");
  for (const int axis : {0, 1, 2}) {
    AddLength(*move, std::string(1, "XYZ"[axis]), "In the world, in metres or as in 40cm",
              request.chore.p_WT[axis])
        ->required();
  }
  move->add_option("--yaw", request.chore.yaw,
                   "The angle from x on which a Hand's fingers close, in radians")
      ->transform(CLI::AsNumberWithUnit(radians).description(""))
      ->check(CLI::Range(-7.0, 7.0).description(""));
  add("mark", Kind::kRead, "Store where the tool's tip has been guided to, in marks.yaml")
      ->add_option("NAME", request.mark,
                   "A place, for its centre; a bin, for a corner; or a table, for a point on it")
      ->required();
  return &arm;
}

void AddBoard(CLI::App& calibrate, vision::Board& board) {
  AddFlag(calibrate, "--board", "COLUMNSxROWS", "Its inner corners: one count odd, one even (7x4)",
          [&](const std::string& text) {
            const std::size_t cross = text.find('x');
            const std::string rows = cross == std::string::npos ? "" : text.substr(cross + 1);
            board.columns = Read("--board", text.substr(0, cross), 1, "two counts, as in 7x4");
            board.rows = Read("--board", rows, 1, "two counts, as in 7x4");
          });
  AddLength(calibrate, "--square", "The side of a square, as printed (25mm)", board.square);
}

CLI::App* AddCalibrate(CLI::App& app, CalibrateRequest& request) {
  CLI::App& calibrate =
      *app.add_subcommand("calibrate", "Find a camera's lens and pose, from a board on an arm");
  CLI::Option* scenario =
      calibrate.add_option("SCENARIO", request.target.name, "The cell (the one in this folder)")
          ->type_name("");
  calibrate.add_option("--camera", request.camera, "Which camera, if it has several")
      ->type_name("NAME");
  calibrate.add_option("--arm", request.arm, "Which arm has the board (the one with most in view)")
      ->type_name("NAME");
  calibrate.add_option("--lens", request.lens, "Keep this calibration's lens, and fit the pose")
      ->type_name("FILE");
  calibrate.add_option("--out", request.output, "What to write (CAMERA.yaml, or lens.yaml)")
      ->type_name("FILE");
  AddClaims(calibrate, request.chore);
  AddBoard(calibrate, request.chore.board);
  AddOverrides(calibrate, request.target);
  AddConsent(calibrate, request.confirmed, request.steps);
  CLI::Option* images =
      calibrate.add_option("--images", request.images, "Fit only a lens, to pictures of the board")
          ->type_name("IMAGE")
          ->excludes(scenario);
  calibrate.add_option("--draw-board", request.drawing, "Only write the board, for printing")
      ->type_name("FILE.svg")
      ->excludes(scenario, images);
  calibrate.footer("Example:\n  tandem calibrate my-cell --out my-cell/overhead.yaml");
  return &calibrate;
}

CLI::App* AddEmulate(CLI::App& app, EmulateRequest& request) {
  CLI::App& emulate =
      *app.add_subcommand("emulate", "Serve a cell's arms as Pandas, and its cameras as video");
  emulator::LabSetup& lab = request.lab;
  AddScenario(emulate, request.target);
  emulate
      .add_option("--arm", request.arms, "Serve this arm; may be repeated (all, from 127.0.0.2)")
      ->type_name("NAME=ADDRESS")
      ->allow_extra_args(false);
  emulate
      .add_option("--camera-address", lab.video_address, "Where to serve them (with the first arm)")
      ->type_name("ADDRESS");
  emulate.add_option("--inject", request.faults, "Cause a fault, in seconds; may be repeated")
      ->type_name("ARM:KIND@AT[+LASTS]")
      ->allow_extra_args(false);
  AddFlag(emulate, "--pieces", "N", "How many pieces to feed", [&](const auto& text) {
    request.pieces = Read("--pieces", text, 0, "a whole number, 0 or more");
  });
  emulate.add_flag("--with-board", request.board,
                   "Give each arm a calibration board, and feed nothing");
  AddSeed(emulate, lab.seed);
  AddFlag(emulate, "--speed", "X|max", "The most simulated seconds a wall second (1)",
          [&](const auto& text) { lab.speed = ReadSpeed(text); });
  emulate.add_flag("--free", lab.free_running, "Run at 1 kHz, and wait for no command")
      ->excludes("--speed");
  emulate.add_option("--report", lab.report, "At the end, write the referee's report, as JSON")
      ->type_name("FILE");
  emulate.footer("Example:\n  tandem emulate bench --inject panda:user_stop@20+2");
  return &emulate;
}

CLI::App* AddNew(CLI::App& app, std::string& folder, std::string& model) {
  CLI::App& fresh = *app.add_subcommand("new", "Write a small cell that runs, and has a test");
  fresh.add_option("FOLDER", folder, "A new or empty one")->required()->type_name("");
  fresh.add_option("--from", model, "Copy this cell or project instead")->type_name("SCENARIO");
  return fresh.footer("Example:\n  tandem new my-cell --from factory");
}

int Print(const std::string& text) {
  fmt::print("{}", text);
  return kDone;
}

int Main(int argc, char** argv) {
  const Installation installation = Installation::OfThisProgram();
  if (argc > 1 && argv[1] == std::string("view"))
    return View({argv + 2, argv + argc}, installation);
  for (const std::string helper : {"detect", "teach"}) {
    if (argc > 1 && argv[1] == helper)
      return HandOver(helper, {argv + 2, argv + argc}, installation);
  }

  CLI::App app("Tandem runs cells of robot arms that are driven by hybrid agents.", "tandem");
  app.set_version_flag(
      "--version", [&] { return DescribeVersion(installation); },
      "Print the release, its formats and its optional parts");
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
  sweep::Request trials;
  const CLI::App* sweep = AddSweep(app, trials);
  std::vector<std::string> shards;
  const CLI::App* merge = AddMerge(app, shards, trials.out);
  CLI::App* actions =
      app.add_subcommand("actions", "List AgentSpeak's standard actions and functions");
  actions->footer("Example:\n  tandem actions | grep queue");
  app.add_subcommand("view", "Draw a scenario, watch a running cell, or replay a recording");
  InspectRequest inspection;
  const CLI::App* inspect = AddInspect(app, inspection);
  app.add_subcommand("detect", "Find the pieces in an image");
  app.add_subcommand("teach", "Make a shape from a picture, also for a running cell");
  std::string folder;
  std::string model;
  const CLI::App* fresh = AddNew(app, folder, model);
  const CLI::App* list =
      app.add_subcommand("list", "List the shipped scenarios")->footer("Example:\n  tandem list");
  const CLI::App* schema =
      app.add_subcommand("schema", "Print the JSON Schema of scenario.yaml, for editors")
          ->footer("Example:\n  tandem schema > scenario.schema.json");
  CLI::App* doctor = app.add_subcommand("doctor", "Check a cell's real devices, moving nothing");
  Target patient{"."};
  doctor->add_option("SCENARIO", patient.name, "The cell (the one in this folder)")->type_name("");
  AddOverrides(*doctor, patient);
  doctor->footer("Example:\n  tandem doctor my-cell");
  ArmRequest chore;
  const CLI::App* arm = AddArm(app, chore);
  CalibrateRequest calibration;
  const CLI::App* calibrate = AddCalibrate(app, calibration);
  EmulateRequest emulation;
  const CLI::App* emulate = AddEmulate(app, emulation);
  JoinRequest visit;
  const CLI::App* join = AddJoin(app, visit);
  KeysRequest grant;
  const CLI::App* keys = AddKeys(app, grant);
  app.footer("Example:\n  tandem run factory");

  const std::map<const CLI::App*, std::function<int()>> commands = {
      {run, [&] { return Run(request, installation); }},
      {check, [&] { return Check(request, installation); }},
      {test, [&] { return Test(tests, installation); }},
      {sweep, [&] { return sweep::Sweep(trials, installation); }},
      {merge, [&] { return sweep::Merge(shards, trials.out); }},
      {actions, [] { return Print(agentspeak::StandardActionsManual()); }},
      {inspect, [&] { return Print(Inspect(inspection)); }},
      {fresh, [&] { return Print(WriteNewCell(folder, model, installation)); }},
      {list, [&] { return Print(ListScenarios(installation)); }},
      {schema, [] { return Print(ScenarioSchema()); }},
      {doctor, [&] { return Doctor(patient, installation); }},
      {arm, [&] { return WorkArm(chore, installation); }},
      {calibrate, [&] { return Calibrate(calibration, installation); }},
      {emulate, [&] { return Emulate(emulation, installation); }},
      {join, [&] { return Join(visit, installation); }},
      {keys, [&] { return Keys(grant); }}};
  return RunCommand(app, argc, argv, [&] {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() || !commands.contains(chosen.front())) throw InputError(app.help());
    return commands.at(chosen.front())();
  });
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
  return tandem::kBadInput;
}
