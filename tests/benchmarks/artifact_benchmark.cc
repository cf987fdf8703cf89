// What one operation costs, as each thing that it might depend on grows.

#include <string>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "agents/project/extensions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

class Tally final : public Artifact {
 public:
  Tally() {
    AddOperation("inc", &Tally::Increment);
    AddOperation("hang", &Tally::Hang);
  }

 private:
  void Increment() { count_ = *count_ + 1; }
  Task<> Hang() {
    co_await Until("ever", [this] { return *count_ < 0; });
  }

  Property<int> count_{*this, "count"};
};

// Each bystander has an artifact of its own, observes it, and waits in an operation of it.
void Operation(benchmark::State& state) {
  constexpr int kOperations = 200;
  const ScratchFolder folder;
  folder.Write("user.asl", fmt::format(R"(
      !go.
      +!go <- makeArtifact(shared, "Tally", [], Id);
              while (true) {{ .wait(1e6); for (.range(_, 1, {})) {{ inc[artifact_id(Id)]; }} }}.)",
                                       kOperations));
  folder.Write("observer.asl", "!go. +!go <- focusWhenAvailable(shared).");
  folder.Write("bystander.asl",
               R"(!go. +!go <- .my_name(Me); makeArtifact(Me, "Tally", [], Id); focus(Id); hang.)");
  folder.Write("m.jcm", fmt::format("mas m {{ agent user agent observer {{ instances: {} }} "
                                    "agent bystander {{ instances: {} }} }}",
                                    state.range(0), state.range(1)));
  Society society;
  society.Deploy(folder / "m.jcm", [](Extensions& all) { all.AddArtifact<Tally>("Tally"); });
  Time limit = std::chrono::seconds(500);
  society.Run(limit);
  while (state.KeepRunningBatch(kOperations)) society.Run(limit += std::chrono::seconds(1000));
  if (!society.warnings.empty()) state.SkipWithError(society.warnings.front().c_str());
}

BENCHMARK(Operation)
    ->Name("Artifact/operation")
    ->ArgNames({"observers", "bystanders"})
    ->ArgsProduct({{0, 1, 10, 100, 1000}, {0}})
    ->ArgsProduct({{1}, {100, 10'000}})
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace tandem::testing
