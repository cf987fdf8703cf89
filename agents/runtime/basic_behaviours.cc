#include "agents/runtime/basic_behaviours.h"

#include "agents/runtime/agent.h"

namespace tandem {

Task<> Cyclic::Run() {
  while (true) {
    co_await OneShot::Run();
    co_await Yield();
  }
}

Periodic::Periodic(Agent& agent, std::string name, Duration period, BehaviourBody body)
    : OneShot(agent, std::move(name), std::move(body)) {
  set_period(period);
}

void Periodic::set_period(Duration period) {
  if (period <= Duration::zero()) throw std::invalid_argument("a period must be positive");
  period_ = period;
}

Task<> Periodic::Run() {
  for (Time tick = agent().now();;) {
    co_await OneShot::Run();
    const Duration delay = period_ - (agent().now() - tick) % period_;
    tick = After(agent().now(), delay);
    co_await Sleep(delay);
  }
}

Task<> Timeout::Run() {
  co_await Sleep(delay_);
  co_await OneShot::Run();
}

}  // namespace tandem
