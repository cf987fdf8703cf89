// AgentSpeak alone: its speed, what an agent costs, and how its costs grow. With TANDEM_PEER_JASON
// set to a program that runs the file it is given, Jason does the same work beside it.

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <benchmark/benchmark.h>

#include "tests/support/command.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

namespace fs = std::filesystem;

const fs::path kPrograms = TANDEM_SOURCE_DIR "/tests/benchmarks/programs";

void RunWhole(benchmark::State& state, std::vector<std::string> command, const fs::path& program) {
  const std::string expected =
      ReadSourceFile(fs::path(program).replace_extension(".expected")).text;
  command.push_back(program);
  while (state.KeepRunning()) {
    if (Command(command).Finish().out.find(expected) == std::string::npos) {
      return state.SkipWithError("it did not print the answer");
    }
  }
}

const bool kHasPrograms = [] {
  for (const fs::path& program : fs::directory_iterator(kPrograms)) {
    if (program.extension() != ".asl" && program.extension() != ".mas2j") continue;
    const auto add = [&](const char* who, const std::vector<std::string>& command) {
      const std::string name = "agentspeak/" + program.stem().string() + who;
      benchmark::RegisterBenchmark(name.c_str(), RunWhole, command, program)
          ->Iterations(3)
          ->UseRealTime()
          ->Unit(benchmark::kMillisecond);
    };
    add("/tandem", {kTandem, "run"});
    if (const char* jason = std::getenv("TANDEM_PEER_JASON")) add("/jason", {jason});
  }
  return true;
}();

// GNU time measures it, because a child of this large process would inherit its peak of memory.
void Footprint(benchmark::State& state, int agents, const std::string& program) {
  const ScratchFolder folder;
  folder.Write("a.asl", program);
  folder.Write("a.mas2j", "MAS m { agents: a #" + std::to_string(agents) + "; }");
  while (state.KeepRunning()) {
    const Command::Result result = Command({"/usr/bin/time", "-f", "%M %U %S", "-o", folder / "use",
                                            kTandem, "run", folder / "a.mas2j"})
                                       .Finish();
    if (result.status != 0) return state.SkipWithError(result.err.c_str());
  }
  double kilobytes = 0;
  double user = 0;
  double system = 0;
  std::istringstream(folder.Read("use")) >> kilobytes >> user >> system;
  state.counters["peak_megabytes"] = kilobytes * 1024 / 1e6;
  state.counters["processor_seconds"] = user + system;
}
BENCHMARK_CAPTURE(Footprint, one_plan, 1, "!go. +!go <- .print(hello).")
    ->Iterations(100)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Footprint, 10000_agents, 10000, "!go. +!go <- +ready.")
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Footprint, 100_idle_for_10_seconds, 100, "!go. +!go <- .wait(news, 10000, _).")
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

// `+!prepare(I)` is run once for each number up to the size. Then `+!work(I)` is timed, for 10,000
// numbers of that range, so that the time would not grow at all on a machine that had no caches.
void Growth(benchmark::State& state, const std::string& plans) {
  constexpr int kJobs = 10000;
  const auto size = static_cast<double>(state.range());
  Society society;
  BdiBehaviour& mind = society.SpawnMind("a", plans + R"(
      +!prepare_all(N) <- for (.range(I, 1, N)) { !prepare(I); }.
      +!work_all(N, Jobs) <- for (.range(J, 1, Jobs)) { !work(J * 7919 mod N + 1); }.)");
  mind.AddGoal(Literal("prepare_all", size));
  society.Run(kNever);
  while (state.KeepRunningBatch(kJobs)) {
    mind.AddGoal(Literal("work_all", size, kJobs));
    society.Run(kNever);
  }
  if (!society.warnings.empty()) state.SkipWithError(society.warnings.front().c_str());
}

void Sizes(benchmark::internal::Benchmark* growth) {
  growth->RangeMultiplier(10)->Range(1000, 100000);
}
BENCHMARK_CAPTURE(Growth, beliefs,
                  "+!prepare(I) <- +stock(I, 0)."
                  "+!work(I) : stock(I, N) <- -stock(I, N); +stock(I, N + 1).")
    ->Apply(Sizes);
BENCHMARK_CAPTURE(Growth, plans, "+!prepare(I) <- .add_plan({ +!work(I) <- true }).")->Apply(Sizes);
BENCHMARK_CAPTURE(Growth, intentions,
                  "+!prepare(I) <- !!serve(I)."
                  "+!serve(I) <- .wait(order(I)); -order(I); !serve(I)."
                  "+!work(I) <- +order(I); .wait(not order(I)).")
    ->Apply(Sizes);

}  // namespace
}  // namespace tandem::testing
