// Twelve pieces through the factory, as whole processes on seeds 1 to 5. With TANDEM_PEER_PYTHON
// set to a Python that has pybullet and numpy, a PyBullet script does the same work beside it.
// Then its start and its memory; with TANDEM_LONG_RUNS set, also for 1,000 and 10,000 pieces.

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

constexpr int kPieces = 12;
constexpr int kSeeds = 5;

// `command` ends its standard output with a JSON object that has `sim_seconds`.
void Measure(benchmark::State& state, const std::vector<std::string>& command) {
  double simulated = 0;
  int seed = 0;
  const auto start = std::chrono::steady_clock::now();
  while (state.KeepRunning()) {
    std::vector<std::string> words = command;
    words.insert(words.end(),
                 {"--pieces", std::to_string(kPieces), "--seed", std::to_string(++seed)});
    const Command::Result result = Command(words).Finish();
    if (result.status != 0) return state.SkipWithError(result.err.c_str());
    simulated +=
        nlohmann::json::parse(result.out.substr(result.out.find('{')))["sim_seconds"].get<double>();
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  state.counters["times_real_time"] = simulated / wall.count();
  state.counters["simulated_seconds_a_piece"] = simulated / (kPieces * seed);
}

// The proportional set size of a process and its children, in bytes.
double MemoryOf(pid_t pid) {
  const std::string folder = "/proc/" + std::to_string(pid);
  double kibibytes = 0;
  std::ifstream totals(folder + "/smaps_rollup");
  for (std::string word; totals >> word && word != "Pss:";) {
  }
  totals >> kibibytes;
  double bytes = 1024 * kibibytes;
  std::ifstream children(folder + "/task/" + std::to_string(pid) + "/children");
  for (pid_t child = 0; children >> child;) bytes += MemoryOf(child);
  return bytes;
}

void MeasureMemory(benchmark::State& state) {
  double peak = 0;
  while (state.KeepRunning()) {
    Command run(
        {kTandem, "run", "factory", "--headless", "--pieces", std::to_string(state.range())});
    const std::jthread sampler([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        peak = std::max(peak, MemoryOf(run.pid()));
      }
    });
    if (const Command::Result result = run.Finish(); result.status != 0) {
      return state.SkipWithError(result.err.c_str());
    }
  }
  state.counters["peak_megabytes"] = peak / 1e6;
  state.counters["seconds_a_piece"] = {static_cast<double>(state.range()),
                                       benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

// A run that ends as soon as an arm has moved, so this has its shutting down in it too.
void MeasureStart(benchmark::State& state) {
  while (state.KeepRunning()) {
    const Command::Result result =
        Tandem({"run", "factory", "--headless", "--time-limit", "0.1", "--report", "/dev/stdout"});
    if (nlohmann::json::parse(result.out)["arms"][1]["waiting_seconds"] >= 0.1) {
      return state.SkipWithError("the producer's arm did not move");
    }
  }
}

void Add(const char* name, const std::vector<std::string>& command) {
  benchmark::RegisterBenchmark(name, Measure, command)
      ->Iterations(kSeeds)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace tandem::testing

int main(int argc, char** argv) {
  using tandem::testing::Add;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  Add("factory/tandem",
      {tandem::testing::kTandem, "run", "factory", "--headless", "--report", "/dev/stdout"});
  if (const char* python = std::getenv("TANDEM_PEER_PYTHON")) {
    Add("factory/pybullet", {python, TANDEM_SOURCE_DIR "/tests/benchmarks/pybullet_factory.py"});
  }
  benchmark::RegisterBenchmark("factory/start", tandem::testing::MeasureStart)
      ->Iterations(20)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  auto* memory = benchmark::RegisterBenchmark("factory/memory", tandem::testing::MeasureMemory);
  memory->Arg(tandem::testing::kPieces)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
  if (std::getenv("TANDEM_LONG_RUNS") != nullptr) memory->Arg(1000)->Arg(10000);
  benchmark::RunSpecifiedBenchmarks();
}
