// Twelve pieces through the factory, as whole processes on seeds 1 to 5. With TANDEM_PEER_PYTHON
// set to a Python that has pybullet and numpy, a PyBullet script does the same work beside it.

#include <chrono>
#include <cstdlib>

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
  benchmark::RunSpecifiedBenchmarks();
}
