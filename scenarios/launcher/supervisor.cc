#include "scenarios/launcher/supervisor.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "scenarios/launcher/child_process.h"

namespace tandem::launcher {
namespace {

using namespace std::chrono_literals;

// No agent can have any of these names.
constexpr const char* kSimulation = "the simulation";
constexpr const char* kRealCell = "the server of the arms";
constexpr const char* kTechnician = "the technician";
// For a process to say its last word, and then to end. One that is frozen is killed after this.
constexpr auto kPatience = 10s;
constexpr auto kPatienceAfterSignal = 1s;

class Supervisor {
 public:
  Supervisor(const RunOptions& options, RunSponsor& sponsor, Console& console)
      : signals_(sponsor.signals()),
        director_(sponsor.director()),
        console_(console),
        hub_({.seed = options.seed,
              .time_limit = options.time_limit,
              .printer = console.printer(),
              .on_progress = std::bind_front(&Supervisor::OnProgress, this),
              .interrupt = {signals_.descriptor(), std::bind_front(&Supervisor::MustStop, this)},
              .director = &director_}) {}

  void Start(const Scenario& scenario, const Installation& installation) {
    for (const robot::Zone& zone : scenario.world.cell.zones) hub_.switchboard().AddZone(zone.name);
    if (scenario.has_world()) {
      const bool simulates = scenario.needs_simulation();
      world_ = simulates ? kSimulation : kRealCell;
      Start(installation.Helper(simulates ? "sim" : "cell"), world_, Pack(scenario.world),
            Hub::Role::kWorld);
    }
    for (const robot::Camera& camera : scenario.world.cell.cameras) {
      if (camera.source.empty()) continue;
      Start(installation.Helper("camera"), "the camera " + camera.name,
            Pack(robot::Cell{.cameras = {camera}}), Hub::Role::kPlain);
    }
    if (const auto& chore = scenario.chore) {
      Start(installation.Helper("technician"), kTechnician, Pack(*chore), Hub::Role::kPlain);
    }
    for (const robot::AgentSetup& agent : scenario.agents) {
      Start(installation.Helper("agent"), agent.name, Pack(agent), Hub::Role::kPlain);
      agents_.insert(agent.name);
    }
  }

  RunResult Run() {
    RunResult result{hub_.Run()};
    if (result.ending == Hub::Ending::kCrashed) result.crashes.push_back(hub_.crash());
    if (hub_.crash().empty() && result.ending != Hub::Ending::kInterrupted && !MustStop())
      result.diagnosis = Describe(Diagnose(director_.Survey()));
    signals_.Take(0ms);
    result.stop_signal = signals_.stop_signal();
    result.requested_status = hub_.switchboard().requested_status().value_or(0);
    NoteEarlyDeaths(result);

    const std::chrono::milliseconds patience =
        result.stop_signal ? kPatienceAfterSignal : kPatience;
    std::map<std::string, wire::Statement> statements = hub_.Close(patience);
    for (const auto& [name, statement] : statements) AwaitEnd(name, patience, result);

    result.sim_seconds = ToSeconds(hub_.now());
    result.verdict = statements[world_].result();
    result.findings = statements[kTechnician].result();
    result.unanswered = director_.unanswered();
    result.digest = hub_.switchboard().Digest(result.verdict);
    for (const std::string& name : agents_) {
      result.agents.push_back({name, children_.at(name).pid()});
    }
    return result;
  }

 private:
  void Start(const std::filesystem::path& program, const std::string& name, std::string setup,
             Hub::Role role) {
    hub_.Expect(name, std::move(setup), role);
    children_.try_emplace(name, program, std::vector{name, hub_.address()});
  }

  // The window is a child too, and its end stops nothing.
  bool MustStop() {
    if (signals_.Take(0ms)) {
      const auto has_ended = [](auto& child) { return child.second.HasEnded(); };
      must_stop_ = signals_.stop_signal() || std::ranges::any_of(children_, has_ended);
    }
    return must_stop_;
  }

  void OnProgress(const wire::Yield& world) {
    const bool was_stalled = std::exchange(stalled_, world.stalled());
    if (stalled_ && !was_stalled) {
      console_.Say(fmt::format("At {}, no piece has moved for a long time.\n{}",
                               Describe(hub_.now()),
                               fmt::join(Describe(Diagnose(director_.Survey())), "\n")));
    }
    console_.ShowProgress(hub_.now(), world.progress());
  }

  void NoteEarlyDeaths(RunResult& result) {
    for (auto& [name, child] : children_) {
      if (!child.HasEnded()) continue;
      hub_.Abandon(name);
      if (!result.stop_signal)
        result.crashes.push_back(name + " crashed: it " + child.DescribeEnd());
    }
  }

  // A process can still fail as it ends: that is when a sanitizer reports a leak.
  void AwaitEnd(const std::string& name, std::chrono::milliseconds patience, RunResult& result) {
    ChildProcess& child = children_.at(name);
    while (!child.HasEnded()) {
      if (!signals_.Take(patience)) return;
    }
    if (!child.succeeded() && result.crashes.empty() && !result.stop_signal) {
      result.crashes.push_back(hub_.crash().empty() ? name + " crashed: it " + child.DescribeEnd()
                                                    : hub_.crash());
    }
  }

  SignalWatch& signals_;
  Director& director_;
  Console& console_;
  bool must_stop_ = false;
  bool stalled_ = false;
  Hub hub_;
  std::string world_;
  std::set<std::string> agents_;
  std::map<std::string, ChildProcess> children_;
};

}  // namespace

RunResult Supervise(const Scenario& scenario, const RunOptions& options,
                    const Installation& installation, RunSponsor& sponsor, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  ReuseLargeBuffers();
  Supervisor supervisor(options, sponsor, console);
  supervisor.Start(scenario, installation);
  RunResult result = supervisor.Run();
  result.wall_seconds = ToSeconds(std::chrono::steady_clock::now() - start);
  return result;
}

}  // namespace tandem::launcher
