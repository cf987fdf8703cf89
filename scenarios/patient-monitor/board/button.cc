// An interrupt feeds a digital input, in real time. The timer stands in for a nurse's call button.

#include <stdexcept>

#include "agents/plans/plans.h"
#include "agents/plans/sensors.h"
#include "agents/runtime/local_platform.h"
#include "scenarios/patient-monitor/board/board.h"

namespace {

using tandem::plans::Self;

constexpr tandem::plans::Signal<"pressed"> pressed;
constexpr tandem::plans::Goal<"answer", int> answer;
constexpr tandem::plans::Var<"N", int> N;

tandem::plans::InterruptQueue levels;

// Three presses, each far shorter than the agent's latency.
void OnTick(unsigned ticks) {
  if (ticks <= 7) levels.Push(ticks % 2 == 0 ? 1 : 0);
}

}  // namespace

int board::Main() {
  tandem::LocalPlatform platform(Print);
  tandem::plans::Mind nurse(platform.Spawn("nurse"));
  int calls = 0;
  nurse.Attach(DigitalInput(pressed, tandem::plans::Input::Interrupted(levels),
                            tandem::plans::Edge::kRising));
  nurse.On(pressed()).Run([&calls](Self& me) { me.Start(answer(++calls)); });
  nurse.On(answer(3)).Run([](Self&) {
    throw std::runtime_error(ToString(tandem::Literal("busy", 0.1 + 0.2, 2.5e-7)));
  });
  nurse.On(answer(N)).Run(
      [](Self& me, int call) { me.agent().Print("call " + std::to_string(call)); });
  nurse.OnFailure(answer(N)).Run([](Self& me, int call) {
    me.agent().Print("call " + std::to_string(call) + ": " + me.failure().message);
    me.agent().StopRun();
  });
  TickClock clock(OnTick);
  platform.Run(clock);
  return 0;
}
