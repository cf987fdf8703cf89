#include "agents/plans/sensors.h"

#include <stdexcept>

namespace tandem::plans::internal {
namespace {

// `act` says whether to go on.
Task<> Repeat(Mind mind, Schedule schedule, std::function<bool(Mind&, int)> act) {
  Time due = After(mind.agent().now(), schedule.delay);
  for (int number = 0; number < schedule.count; ++number, due = After(due, schedule.period)) {
    if (due > mind.agent().now()) co_await Sleep(TimeLeft(mind.agent().now(), due));
    if (!act(mind, number)) break;
  }
}

Sensor Repeating(std::string name, Schedule schedule, std::function<bool(Mind&, int)> act) {
  if (schedule.period <= Duration::zero())
    throw std::invalid_argument(name + " needs a positive period");
  return {std::move(name),
          [schedule, act = std::move(act)](Mind mind) { return Repeat(mind, schedule, act); }};
}

Task<> Watch(Mind mind, Input input, Edge edge, Duration debounce,
             std::function<void(Mind&, bool)> write) {
  const Agent& agent = mind.agent();
  std::optional<bool> level;
  while (true) {
    const Input::Value value = input.read(agent.now());
    const bool has_changed = value && level && (*value != 0) != *level;
    if (value) level = *value != 0;
    if (has_changed && (edge == Edge::kBoth || (edge == Edge::kRising) == *level))
      write(mind, *level);
    if (has_changed && debounce > Duration::zero()) {
      co_await Sleep(debounce);
      // What came meanwhile was bounce, but for where it came to rest.
      while (input.next_change(agent.now()) == agent.now()) input.read(agent.now());
      continue;
    }
    const Time next = input.next_change(agent.now());
    if (next == kNever) break;
    co_await Sleep(next - agent.now());
  }
}

}  // namespace

Sensor Scheduled(std::string name, Schedule schedule, std::function<void(Mind&, int)> act) {
  return Repeating(std::move(name), schedule, [act = std::move(act)](Mind& mind, int number) {
    act(mind, number);
    return true;
  });
}

Sensor Sampled(std::string name, Input input, Schedule schedule,
               std::function<void(Mind&, double, int)> write) {
  return Repeating(std::move(name), schedule,
                   [input = std::move(input), write = std::move(write)](Mind& mind, int number) {
                     const Time now = mind.agent().now();
                     Input::Value raw = input.read(now);
                     while (input.next_change(now) == now) raw = input.read(now);
                     if (raw) write(mind, *raw, number);
                     return input.next_change(now) != kNever;
                   });
}

Sensor Watched(std::string name, Input input, Edge edge, Duration debounce,
               std::function<void(Mind&, bool)> write) {
  return {std::move(name), [=, input = std::move(input), write = std::move(write)](Mind mind) {
            return Watch(mind, input, edge, debounce, write);
          }};
}

}  // namespace tandem::plans::internal
