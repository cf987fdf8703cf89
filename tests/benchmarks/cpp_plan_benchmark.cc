// Plans in C++: a stream of events, and a join.

#include <benchmark/benchmark.h>

#include "agents/plans/plans.h"
#include "tests/support/society.h"

namespace tandem::plans {
namespace {

constexpr Signal<"tick", int> tick;
constexpr Belief<"left", int, int> left;
constexpr Belief<"right", int, int> right;
constexpr Var<"I", int> I;
constexpr Var<"V", int> V;
constexpr Var<"W", int> W;

constexpr int kEvents = 2'000'000;

enum class Source : std::uint8_t { kSensor, kLastPlan, kQueue };

Task<> Feed(Mind mind) {
  constexpr int kBurst = 100;
  for (int i = 0; i < kEvents; ++i) {
    mind.Raise(tick(i));
    if (i % kBurst == 0) co_await Sleep(std::chrono::milliseconds(1));
  }
}

void Events(benchmark::State& state, Source source) {
  while (state.KeepRunning()) {
    testing::Society society;
    Mind mind(society.Spawn("counter"));
    std::int64_t sum = 0;
    mind.On(tick(I)).Run([&](Self& me, int i) {
      sum += i;
      if (source == Source::kLastPlan && i + 1 < kEvents) me.Raise(tick(i + 1));
    });
    if (source == Source::kSensor) mind.Attach({"the feed", Feed});
    if (source == Source::kLastPlan) mind.Raise(tick(0));
    for (int i = 0; source == Source::kQueue && i < kEvents; ++i) mind.Raise(tick(i));
    society.Run();
    if (sum != std::int64_t{kEvents} * (kEvents - 1) / 2) state.SkipWithError("the sum is wrong");
  }
}

// The time includes adding the beliefs.
void Join(benchmark::State& state) {
  constexpr int kPairs = 5000;
  constexpr int kProbes = 1000;
  while (state.KeepRunning()) {
    testing::Society society;
    Mind mind(society.Spawn("joiner"));
    int sum = 0;
    mind.On(tick(I)).When(left(I, V)).When(right(I, W)).Run(V, W, [&](Self&, int v, int w) {
      sum += v + w;
    });
    for (int i = 0; i < kPairs; ++i) {
      mind.Add(left(i, 2 * i));
      mind.Add(right(i, 3 * i));
    }
    for (int i = 0; i < kProbes; ++i) mind.Raise(tick(5 * i));
    society.Run();
    if (sum != 25 * kProbes * (kProbes - 1) / 2) state.SkipWithError("the sum is wrong");
  }
}

BENCHMARK_CAPTURE(Events, fed, Source::kSensor)
    ->Name("CppPlans/events/fed")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Events, chained, Source::kLastPlan)
    ->Name("CppPlans/events/chained")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Events, queued, Source::kQueue)
    ->Name("CppPlans/events/queued")
    ->Unit(benchmark::kMillisecond);
BENCHMARK(Join)->Name("CppPlans/join")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tandem::plans
