#include "scenarios/launcher/supervisor.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "scenarios/launcher/cores.h"
#include "scenarios/launcher/crew.h"

namespace tandem::launcher {
namespace {

using namespace std::chrono_literals;

// For a process to say its last word, and then to end. One that is frozen is killed after this.
constexpr auto kPatience = 10s;
constexpr auto kPatienceAfterSignal = 1s;

// Whether few processes have work to do, mostly in turn, and are to do it as fast as they can.
bool IsSerial(const Scenario& scenario, const RunOptions& options) {
  constexpr std::size_t kFewAgents = 4;
  return scenario.world.drives.empty() && scenario.agents.size() <= kFewAgents &&
         !options.ExpectsAViewer() && std::isinf(options.speed.value_or(Director::kTopSpeed));
}

class Supervisor final : private Warden {
 public:
  Supervisor(const Scenario& scenario, const RunOptions& options, const Installation& installation,
             RunSponsor& sponsor, Console& console)
      : sponsor_(sponsor),
        signals_(sponsor.signals()),
        director_(sponsor.director()),
        console_(console),
        hub_({.seed = options.seed,
              .time_limit = options.time_limit,
              .printer = console.printer(),
              .on_progress = std::bind_front(&Supervisor::OnProgress, this),
              .interrupt = {signals_.descriptor(), std::bind_front(&Supervisor::MustStop, this)},
              .director = &director_,
              .warden = this}),
        crew_(scenario, installation, sponsor, hub_, director_.Tap(console.printer())),
        saboteur_(scenario, options.seed, hub_, director_.Tap(console.printer()),
                  [this](const std::string& agent) {
                    return crew_.Fence(agent, "was killed by a scripted fault");
                  }) {
    for (const robot::Zone& zone : scenario.world.cell.zones) hub_.switchboard().AddZone(zone.name);
    if (IsSerial(scenario, options)) huddle_.emplace(std::bind_front(&Crew::pids, &crew_));
    sponsor_.set_saboteur(std::bind_front(&Saboteur::Order, &saboteur_));
  }
  ~Supervisor() { sponsor_.set_saboteur(nullptr); }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  RunResult Run() {
    RunResult result{hub_.Run()};
    if (result.ending == Hub::Ending::kCrashed) result.crashes.push_back(hub_.crash());
    if (hub_.crash().empty() && result.ending != Hub::Ending::kInterrupted && !MustStop())
      result.diagnosis = Describe(Diagnose(director_.Survey()));
    signals_.Take(0ms);
    result.stop_signal = signals_.stop_signal();
    result.requested_status = hub_.switchboard().requested_status().value_or(0);
    result.agents = crew_.agents();
    if (!result.stop_signal) {
      crew_.CountTheDead();
      std::ranges::copy(crew_.losses(), std::back_inserter(result.crashes));
    }

    const std::chrono::milliseconds patience =
        result.stop_signal ? kPatienceAfterSignal : kPatience;
    std::map<std::string, wire::Statement> statements = hub_.Close(patience);
    for (const auto& [name, statement] : statements) AwaitEnd(name, patience, result);

    result.sim_seconds = ToSeconds(hub_.now());
    const auto world = statements.find(crew_.world());
    result.verdict = world != statements.end() ? world->second.result() : "";
    if (result.verdict.empty()) result.verdict = hub_.world().interim();
    if (world != statements.end()) result.pieces = std::move(*world->second.mutable_appendix());
    result.findings = statements[Crew::kTechnician].result();
    result.faults = saboteur_.deeds();
    result.statistics = hub_.switchboard().statistics();
    result.unanswered = director_.unanswered();
    result.digest = hub_.switchboard().Digest(result.verdict + result.pieces);
    return result;
  }

 private:
  // The window is a child too, and its end stops nothing.
  bool MustStop() {
    if (signals_.Take(0ms) && !signals_.stop_signal()) crew_.CountTheDead();
    crew_.CountTheLost();
    return signals_.stop_signal() || !crew_.losses().empty();
  }

  void OnCrash(const std::string& participant, const std::string& cause) override {
    if (crew_.IsAgent(participant)) crew_.Fence(participant, "crashed: " + cause);
  }
  void OnSilence(const std::string& participant, bool has_joined) override {
    crew_.FenceIfFrozen(participant, has_joined);
  }
  void AfterTurn(const std::string& participant) override { saboteur_.AfterTurn(participant); }
  void OnFed(int pieces) override {
    for (int i = 0; i < pieces; ++i) saboteur_.OnFed();
  }

  void OnProgress(const wire::Yield& world) {
    if (huddle_) huddle_->Update();
    const bool was_stalled = std::exchange(stalled_, world.stalled());
    if (stalled_ && !was_stalled) {
      console_.Say(fmt::format("At {}, no piece has moved for a long time.\n{}",
                               Describe(hub_.now()),
                               fmt::join(Describe(Diagnose(director_.Survey())), "\n")));
    }
    console_.ShowProgress(hub_.now(), world.progress());
  }

  // A process can still fail as it ends: that is when a sanitizer reports a leak.
  void AwaitEnd(const std::string& name, std::chrono::milliseconds patience, RunResult& result) {
    if (crew_.Find(name) == nullptr) return;
    ChildProcess& child = *crew_.Find(name);
    while (!child.HasEnded()) {
      if (!signals_.Take(patience)) return;
    }
    if (!child.succeeded() && result.crashes.empty() && !result.stop_signal) {
      result.crashes.push_back(hub_.crash().empty() ? name + " crashed: it " + child.DescribeEnd()
                                                    : hub_.crash());
    }
  }

  RunSponsor& sponsor_;
  SignalWatch& signals_;
  Director& director_;
  Console& console_;
  bool stalled_ = false;
  Hub hub_;
  Crew crew_;
  Saboteur saboteur_;
  std::optional<Huddle> huddle_;
};

}  // namespace

RunResult Supervise(const Scenario& scenario, const RunOptions& options,
                    const Installation& installation, RunSponsor& sponsor, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  ReuseLargeBuffers();
  RunResult result = Supervisor(scenario, options, installation, sponsor, console).Run();
  result.wall_seconds = ToSeconds(std::chrono::steady_clock::now() - start);
  return result;
}

}  // namespace tandem::launcher
