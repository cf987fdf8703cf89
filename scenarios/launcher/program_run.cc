#include "scenarios/launcher/program_run.h"

#include <ctime>
#include <set>
#include <thread>

#include <poll.h>

#include "agents/bdi/explanation.h"
#include "agents/debugger/debugger.h"
#include "agents/platform/wall_clock.h"
#include "agents/platform/watched_platform.h"
#include "agents/project/deployment.h"
#include "scenarios/launcher/output_file.h"
#include "scenarios/launcher/report.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

Deployment Deploy(const fs::path& file, Extensions& extensions, const RunOptions& options,
                  const Installation& installation) {
  Project project = IsProject(file) ? ReadProject(ReadSourceFile(file)) : ProjectOf(file);
  for (const auto& [key, value] : options.settings) project.Set(key, value);
  return {std::move(project),
          extensions,
          {.libraries = {options.libraries.begin(), options.libraries.end()},
           .library_folders = {installation.HelperFolder()},
           .source_folders = installation.SourcePath(),
           .explains = options.explain}};
}

void Start(Deployment& deployment, Scheduler& scheduler, const RunOptions& options) {
  if (options.keeps_wall_time && !options.speed) {
    const auto now = std::chrono::system_clock::now();
    const std::time_t seconds = std::chrono::system_clock::to_time_t(now);
    std::tm local{};
    localtime_r(&seconds, &local);
    scheduler.set_calendar({now.time_since_epoch(), std::chrono::seconds(local.tm_gmtoff)});
  }
  deployment.Start(scheduler);
}

// Says why the run ended, unless the user or the program asked it to, and returns the sentence.
std::string Announce(LocalPlatform::Ending ending, const Scheduler& scheduler, Console& console) {
  if (ending == LocalPlatform::Ending::kStopped) return "The run was stopped.";
  std::string why = "The time limit was reached.";
  if (ending == LocalPlatform::Ending::kQuiet) {
    for (const auto& [name, agent] : scheduler.agents()) {
      BdiBehaviour* mind = BdiBehaviour::Of(agent);
      const std::string deadlock = mind != nullptr ? DescribeDeadlock(mind->reasoner()) : "";
      if (!deadlock.empty()) agent.Warn(deadlock);
    }
    why = scheduler.agents().size() == 1 ? "The agent can never act again."
                                         : "The agents can never act again.";
  }
  console.Say(why);
  return why;
}

struct ProgramResult {
  RunResult run;
  std::string ending;
};

template <class Platform>
ProgramResult ResultOf(Platform& platform, LocalPlatform::Ending ending, Console& console) {
  return {{.requested_status = platform.status(),
           .sim_seconds = ToSeconds(platform.scheduler().now()),
           .statistics = platform.statistics()},
          Announce(ending, platform.scheduler(), console)};
}

ProgramResult RunUnwatched(Deployment& deployment, const RunOptions& options, Console& console) {
  LocalPlatform platform(console.printer(), options.seed);
  Start(deployment, platform.scheduler(), options);
  std::unique_ptr<Clock> clock = std::make_unique<SimulatedClock>();
  if (options.keeps_wall_time) clock = std::make_unique<WallClock>();
  if (options.speed) clock = std::make_unique<PacedClock>(*options.speed);
  return ResultOf(platform, platform.Run(*clock, options.time_limit), console);
}

Origin OriginOf(Deployment& deployment) {
  const Project& project = deployment.project();
  Origin origin{.name = project.name, .source_path = deployment.source_path()};
  if (!project.file.text.empty()) origin.files.push_back(project.file);
  for (const auto& [name, file] : project.other_files) origin.files.push_back(file);
  for (const Project::Member& member : project.members) {
    robot::AgentSetup agent{.plans = deployment.FileOf(member)};
    for (const auto& [name, file] : deployment.SyntaxOf(member).files)
      agent.sources[name] = file.text;
    for (const std::string& name : member.Names()) origin.agents.emplace_back(agent).name = name;
  }
  try {
    deployment.ReadMentionedFiles();
  } catch (const InputError&) {
    // The step that reads such a file fails with this message, and the run need never get there.
  }
  for (const auto& [main, syntax] : deployment.programs()) {
    for (const auto& [name, file] : syntax.files) origin.files.push_back(file);
  }
  return origin;
}

// The agents share this process, so a query that never ends would keep every signal waiting.
void EndOnIgnoredSignal(const std::stop_token& stop, int signals) {
  constexpr int kPatience = 50;  // Ticks.
  constexpr auto kTick = std::chrono::milliseconds(40);
  for (int waited = 0; waited < kPatience; std::this_thread::sleep_for(kTick)) {
    if (stop.stop_requested()) return;
    pollfd pending{signals, POLLIN, 0};
    waited = poll(&pending, 1, 0) > 0 ? waited + 1 : 0;
  }
  sigset_t stopping;
  sigemptyset(&stopping);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&stopping, signal);
  pthread_sigmask(SIG_UNBLOCK, &stopping, nullptr);
  while (!stop.stop_requested()) std::this_thread::sleep_for(kTick);
}

ProgramResult RunWatched(Deployment& deployment, const RunOptions& options,
                         const Installation& installation, Console& console) {
  Origin origin = OriginOf(deployment);
  for (const auto& [key, value] : options.settings) origin.overrides.push_back(key + '=' + value);
  RunSponsor sponsor(std::move(origin), options, installation, console);
  SignalWatch& signals = sponsor.signals();
  sponsor.director().set_interrupt({signals.descriptor(), [&] {
                                      signals.Take(std::chrono::milliseconds::zero());
                                      return signals.stop_signal().has_value();
                                    }});
  ProgramResult result;
  {
    const std::jthread watchdog(EndOnIgnoredSignal, signals.descriptor());
    WatchedPlatform platform(sponsor.director(), console.printer(), options.seed);
    auto probe =
        std::make_unique<debugger::Debugger>(platform.scheduler(), platform.publisher(),
                                             std::bind_front(&WatchedPlatform::Halt, &platform));
    Start(deployment, platform.scheduler(), options);
    probe->set_environment(deployment.environment());
    platform.set_probe(std::move(probe));
    result = ResultOf(platform, platform.Run(options.time_limit), console);
  }
  result.run.stop_signal = signals.stop_signal();
  sponsor.End(result.ending);
  return result;
}

}  // namespace

std::vector<std::string> ReadProgramTexts(const fs::path& file, const RunOptions& options,
                                          const Installation& installation) {
  Extensions extensions;
  Deployment deployment = Deploy(file, extensions, options, installation);
  const Origin origin = OriginOf(deployment);
  std::set<std::string> texts;
  for (const SourceFile& source : origin.files) texts.insert(source.text);
  for (const robot::AgentSetup& agent : origin.agents) {
    for (const auto& [path, text] : agent.sources) texts.insert(text);
  }
  return {texts.begin(), texts.end()};
}

std::vector<std::string> CheckProgram(const fs::path& file, const RunOptions& options,
                                      const Installation& installation) {
  Extensions extensions;
  Deployment deployment = Deploy(file, extensions, options, installation);
  deployment.ReadMentionedFiles();
  return deployment.Warnings(/*thorough=*/true);
}

int RunProgram(const fs::path& file, const RunOptions& options, const std::string& report,
               const Installation& installation, Console& console) {
  Extensions extensions;
  Deployment deployment = Deploy(file, extensions, options, installation);
  for (const std::string& warning : deployment.Warnings(/*thorough=*/false)) console.Say(warning);
  WriteOutput(report, "", std::ios::app);
  const auto start = std::chrono::steady_clock::now();
  auto [result, ending] = options.AsksToBeWatched()
                              ? RunWatched(deployment, options, installation, console)
                              : RunUnwatched(deployment, options, console);
  result.wall_seconds = ToSeconds(std::chrono::steady_clock::now() - start);
  WriteOutput(report, ProgramReport(deployment.project().name, options, result, ending),
              std::ios::trunc);
  return result.stop_signal ? kSignalled + *result.stop_signal : result.requested_status;
}

}  // namespace tandem::launcher
