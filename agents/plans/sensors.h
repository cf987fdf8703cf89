#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

#include "agents/plans/input.h"
#include "agents/plans/mind.h"

// Sensors, for `Mind::Attach`. Each writes a word: a belief, a latest belief or a signal.
namespace tandem::plans {

/// The times at which something is done. One that is late does not make the next one late.
struct Schedule {
  Duration period;
  Duration delay{};  ///< Before the first.
  int count = std::numeric_limits<int>::max();
};

/// From raw to real: `gain * raw + offset`.
struct Scaling {
  double gain = 1;
  double offset = 0;
};

enum class Edge : std::uint8_t { kBoth, kRising, kFalling };

namespace internal {

/// @throws std::invalid_argument unless the period is positive.
Sensor Scheduled(std::string name, Schedule schedule, std::function<void(Mind&, int number)> act);
Sensor Sampled(std::string name, Input input, Schedule schedule,
               std::function<void(Mind&, double raw, int number)> write);
Sensor Watched(std::string name, Input input, Edge edge, Duration debounce,
               std::function<void(Mind&, bool level)> write);

}  // namespace internal

/// Writes `word()`, or `word(N)` where `N` counts from 0.
template <class W>
[[nodiscard]] Sensor Timer(W word, Schedule schedule) {
  return internal::Scheduled("the timer " + W::name().name(), schedule,
                             [word](Mind& mind, [[maybe_unused]] int number) {
                               if constexpr (W::kArity == 0) {
                                 mind.Write(word());
                               } else {
                                 mind.Write(word(number));
                               }
                             });
}

/// Writes `word(Value)`, or `word(Value, N)` where `N` counts the times from 0. A missing reading
/// writes nothing. It ends when its input does.
template <class W>
[[nodiscard]] Sensor AnalogueSampler(W word, Input input, Schedule schedule, Scaling scaling = {}) {
  return internal::Sampled("the sampler " + W::name().name(), std::move(input), schedule,
                           [word, scaling](Mind& mind, double raw, [[maybe_unused]] int number) {
                             const double value = scaling.gain * raw + scaling.offset;
                             if constexpr (W::kArity == 1) {
                               mind.Write(word(value));
                             } else {
                               mind.Write(word(value, number));
                             }
                           });
}

/// Writes `word(Level)`, or `word()`, at each such edge. Any value but 0 is high, and the first is
/// no edge. After an edge, the input is not read again for `debounce`.
template <class W>
[[nodiscard]] Sensor DigitalInput(W word, Input input, Edge edge = Edge::kBoth,
                                  Duration debounce = {}) {
  return internal::Watched("the input " + W::name().name(), std::move(input), edge, debounce,
                           [word](Mind& mind, [[maybe_unused]] bool level) {
                             if constexpr (W::kArity == 0) {
                               mind.Write(word());
                             } else {
                               mind.Write(word(level));
                             }
                           });
}

}  // namespace tandem::plans
