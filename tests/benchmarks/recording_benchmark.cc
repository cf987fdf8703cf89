// What a recording costs a run, and how soon any instant of a long one is found.

#include <algorithm>
#include <chrono>

#include <benchmark/benchmark.h>

#include "agents/runtime/random.h"
#include "sim/recording/playback.h"
#include "tests/support/command.h"

namespace tandem::testing {
namespace {

template <class Work>
double SecondsFor(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return ToSeconds(std::chrono::steady_clock::now() - start);
}

// Each seed runs with and without, one after the other, so that a drift of the machine cancels.
void RecordTwelvePieces(benchmark::State& state) {
  const ScratchFolder folder;
  double plain = 0;
  double recorded = 0;
  int seed = 0;
  while (state.KeepRunning()) {
    std::vector<std::string> words = {"run", "factory", "--headless", "--seed",
                                      std::to_string(++seed)};
    plain += SecondsFor([&] { Tandem(words); });
    words.insert(words.end(), {"--record", folder / "run.db"});
    recorded += SecondsFor([&] { Tandem(words); });
  }
  state.counters["percent_slower"] = 100 * (recorded / plain - 1);
  state.counters["megabytes"] =
      static_cast<double>(std::filesystem::file_size(folder / "run.db")) / 1e6;
}

void SeekInAThousandPieces(benchmark::State& state) {
  const ScratchFolder folder;
  const Command::Result run =
      Tandem({"run", "factory", "--headless", "--pieces", "1000", "--record", folder / "run.db"});
  if (run.status != 0) return state.SkipWithError(run.err.c_str());

  recording::Playback playback(folder / "run.db");
  const double length = ToSeconds(playback.TimeOf(playback.last()));
  Random random(1, "seeks");
  double slowest = 0;
  while (state.KeepRunning()) {
    const Time time = FromSeconds(random.Uniform(0, length));
    slowest = std::max(slowest, SecondsFor([&] { playback.Seek(playback.NumberAt(time)); }));
  }
  state.counters["slowest_ms"] = 1e3 * slowest;
  state.counters["megabytes"] =
      static_cast<double>(std::filesystem::file_size(folder / "run.db")) / 1e6;
}

BENCHMARK(RecordTwelvePieces)
    ->Name("recording/write")
    ->Iterations(10)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(SeekInAThousandPieces)
    ->Name("recording/seek")
    ->Iterations(1000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tandem::testing
