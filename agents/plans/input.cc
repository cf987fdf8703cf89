#include "agents/plans/input.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

namespace tandem::plans {
namespace {

Duration Positive(Duration period) {
  if (period <= Duration::zero()) throw std::invalid_argument("an input's period must be positive");
  return period;
}

}  // namespace

Input Input::Scripted(std::vector<Step> steps) {
  std::ranges::stable_sort(steps, {}, &Step::time);
  const auto script = std::make_shared<const std::vector<Step>>(std::move(steps));
  const auto after = [script](Time now) {
    return std::ranges::upper_bound(*script, now, {}, &Step::time);
  };
  return {[=](Time now) { return after(now) == script->begin() ? Value() : after(now)[-1].value; },
          [=](Time now) { return after(now) == script->end() ? kNever : after(now)->time; }};
}

Input Input::Polled(std::function<Value(Time)> read, Duration period) {
  return {std::move(read), [period = Positive(period)](Time now) { return After(now, period); }};
}

Input Input::Interrupted(InterruptQueue& queue, Duration latency) {
  return {
      [&queue, last = Value()](Time) mutable { return queue.empty() ? last : last = queue.Pop(); },
      [&queue, latency = Positive(latency)](Time now) {
        return queue.empty() ? After(now, latency) : now;
      }};
}

}  // namespace tandem::plans
