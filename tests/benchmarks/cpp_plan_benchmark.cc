// Plans in C++: a stream of events, and a join. docs/performance.md has the peer's same programs.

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

// Each event's plan raises the next, or else they are all queued first.
void Events(benchmark::State& state) {
  constexpr std::int64_t kEvents = 2'000'000;
  const bool is_chain = state.range(0) == 0;
  while (state.KeepRunning()) {
    testing::Society society;
    Mind mind(society.Spawn("counter"));
    std::int64_t sum = 0;
    mind.On(tick(I)).Run([&](Self& me, int i) {
      sum += i;
      if (is_chain && i + 1 < kEvents) me.Raise(tick(i + 1));
    });
    for (int i = 0; i < (is_chain ? 1 : kEvents); ++i) mind.Raise(tick(i));
    society.Run();
    if (sum != kEvents * (kEvents - 1) / 2) state.SkipWithError("the sum is wrong");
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

BENCHMARK(Events)
    ->Name("CppPlans/events")
    ->ArgName("queued")
    ->Arg(0)
    ->Arg(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(Join)->Name("CppPlans/join")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tandem::plans
