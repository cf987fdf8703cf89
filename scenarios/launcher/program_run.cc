#include "scenarios/launcher/program_run.h"

#include <thread>

#include <poll.h>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/debugger/debugger.h"
#include "agents/platform/wall_clock.h"
#include "agents/platform/watched_platform.h"
#include "scenarios/launcher/plan_files.h"
#include "scenarios/launcher/run_sponsor.h"

namespace tandem::launcher {
namespace {

void Spawn(Scheduler& scheduler, const std::string& name, const Program& program) {
  scheduler.Spawn(name).Add<BdiBehaviour>(&agentspeak::StandardActions())->Load(program);
}

// Says why the run ended, unless the user or the program asked it to, and returns the sentence.
std::string Announce(LocalPlatform::Ending ending, Console& console) {
  if (ending == LocalPlatform::Ending::kStopped) return "The run was stopped.";
  std::string why = ending == LocalPlatform::Ending::kQuiet ? "The agent can never act again."
                                                            : "The time limit was reached.";
  console.Say(why);
  return why;
}

int RunUnwatched(const std::filesystem::path& file, const RunOptions& options, Console& console) {
  LocalPlatform platform(console.printer(), options.seed);
  Spawn(platform.scheduler(), file.stem(), agentspeak::ParseProgram(ReadSourceFile(file)));
  std::unique_ptr<Clock> clock = std::make_unique<WallClock>();
  if (options.speed) clock = std::make_unique<PacedClock>(*options.speed);
  Announce(platform.Run(*clock, options.time_limit), console);
  return kDone;
}

// The agent shares this process, so a query that never ends would keep every signal waiting.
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

}  // namespace

int RunProgram(const std::filesystem::path& file, const RunOptions& options,
               const Installation& installation, Console& console) {
  if (!options.AsksToBeWatched()) return RunUnwatched(file, options, console);

  robot::AgentSetup agent{.name = file.stem(), .plans = file};
  ReadPlanFiles(agent);
  RunSponsor sponsor({.name = agent.name, .agents = {agent}}, options, installation, console);
  SignalWatch& signals = sponsor.signals();
  sponsor.director().set_interrupt({signals.descriptor(), [&] {
                                      signals.Take(std::chrono::milliseconds::zero());
                                      return signals.stop_signal().has_value();
                                    }});
  std::string summary;
  {
    const std::jthread watchdog(EndOnIgnoredSignal, signals.descriptor());
    WatchedPlatform platform(sponsor.director(), console.printer(), options.seed);
    platform.set_probe(
        std::make_unique<debugger::Debugger>(platform.scheduler(), platform.publisher(),
                                             std::bind_front(&WatchedPlatform::Halt, &platform)));
    Spawn(platform.scheduler(), agent.name, ProgramOf(agent));
    summary = Announce(platform.Run(options.time_limit), console);
  }
  const std::optional<int> stop_signal = signals.stop_signal();
  sponsor.End(summary);
  return stop_signal ? kSignalled + *stop_signal : kDone;
}

}  // namespace tandem::launcher
