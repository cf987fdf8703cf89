// Agents with no hub: behaviours, AgentSpeak and plans in C++.

#include <iostream>

#include "agents/agentspeak/parser.h"
#include "agents/plans/plans.h"
#include "agents/plans/sensors.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/local_platform.h"

namespace {

using namespace std::chrono_literals;
using tandem::Behaviour;
using tandem::Task;
using tandem::plans::Self;

constexpr tandem::plans::Signal<"tick", int> tick;
constexpr tandem::plans::Goal<"report", int> report;
constexpr tandem::plans::Var<"N", int> N;

}  // namespace

int main() {
  tandem::LocalPlatform platform(
      [](const std::string& agent, tandem::Channel, std::string_view line) {
        std::cout << agent << ": " << line << '\n';
      });
  tandem::Agent& counter = platform.Spawn("counter");
  const auto bdi = counter.Add<tandem::BdiBehaviour>(&tandem::agentspeak::StandardActions());
  bdi->AddFunction("my.twice", [](double x) { return 2 * x; });
  bdi->AddPlan(tandem::agentspeak::ParsePlan(
      "+!report(N) <- .send(listener, inform, count(my.twice(N))).", bdi->reasoner().actions()));
  tandem::plans::Mind mind(counter);
  mind.Attach(Timer(tick, {.period = 1s, .count = 3}));
  mind.On(tick(N)).Where([](int n) { return n > 0; }).Run([](Self& me, int n) -> Task<> {
    co_await me.Achieve(report(n));
  });

  const auto listening =
      platform.Spawn("listener").Add<tandem::Cyclic>("listening", [](Behaviour& self) -> Task<> {
        const std::optional<tandem::Message> message = co_await self.Receive();
        if (message) self.agent().Print(ToString(message->content));
      });
  listening->Accept(tandem::Template::Performative("inform"));
  platform.Run();
}
