// Messages and presence between agents in different processes. A figure is that of a whole run,
// less that of the same run with nothing to do.

#include <algorithm>

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

// Each agent believes `amount(N)`. The run must print "done" `finishers` times.
double SecondsFor(const std::map<std::string, std::string>& programs, int amount, int finishers) {
  const ScratchFolder folder;
  std::string scenario = "format: 1\nagents:\n";
  for (const auto& [name, program] : programs) {
    folder.Write(name + ".asl", "amount(" + std::to_string(amount) + ").\n" + program);
    if (name != "member") scenario += "  " + name + ": {plans: " + name + ".asl}\n";
  }
  folder.Write("scenario.yaml", scenario);
  const std::string out =
      Tandem({"run", folder.path(), "--headless", "--report", folder / "report.json"}).out;
  if (std::ranges::count(out, '\n') != finishers)
    throw std::runtime_error("the run printed: " + out);
  return nlohmann::json::parse(folder.Read("report.json"))["wall_seconds"];
}

void HubRoundTrip(benchmark::State& state) {
  constexpr int kTrips = 20'000;
  const std::map<std::string, std::string> programs = {
      {"ping",
       "!hit(0). +!hit(N) : amount(N) <- .print(done). +!hit(N) <- .send(pong, achieve, hit(N))."},
      {"pong", "+!hit(N) <- .send(ping, achieve, hit(N + 1))."}};
  while (state.KeepRunning()) {
    state.SetIterationTime((SecondsFor(programs, kTrips, 1) - SecondsFor(programs, 0, 1)) / kTrips);
  }
}
BENCHMARK(HubRoundTrip)->UseManualTime()->Iterations(5)->Unit(benchmark::kMicrosecond);

void HubThroughput(benchmark::State& state) {
  constexpr int kMessages = 500'000;
  const std::map<std::string, std::string> programs = {
      {"source",
       "!go. +!go : amount(N) <- for (.range(I, 0, N)) { .send(sink, achieve, take(I)); }."},
      {"sink", "+!take(N) : amount(N) <- .print(done). +!take(_)."}};
  while (state.KeepRunning()) {
    state.SetIterationTime(SecondsFor(programs, kMessages, 1) - SecondsFor(programs, 0, 1));
  }
  state.SetItemsProcessed(state.iterations() * kMessages);
}
BENCHMARK(HubThroughput)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

// This one counts the whole run, with the start of its processes.
void HubPresenceOf200AgentsIn10Processes(benchmark::State& state) {
  const std::string member = R"(
      !meet. +!meet <- .wait(1); .all_names(All); .my_name(Me);
          for (.member(Other, All) & Other \== Me) { .subscribe(Other); }
          .wait(1000); .count(presence(_, _), 199); .print(done).)";
  std::map<std::string, std::string> programs = {{"member", member}};
  for (int i = 0; i < 10; ++i) {
    programs["host" + std::to_string(i)] = R"(
        !found. @found[atomic] +!found <- .my_name(Me);
            for (.range(I, 1, 19)) { .concat(Me, "_", I, Name); .create_agent(Name, "member.asl"); }.)" +
                                           member;
  }
  while (state.KeepRunning()) state.SetIterationTime(SecondsFor(programs, 0, 200));
}
BENCHMARK(HubPresenceOf200AgentsIn10Processes)
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tandem::testing
