#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "agents/runtime/clock.h"
#include "agents/runtime/transport.h"

// What a program needs of a bare Cortex-M.
namespace board {

/// The program, which gives its exit status.
int Main();

/// Writes an agent's line to the debugger's console.
void Print(const std::string& agent, tandem::Channel channel, std::string_view line);

/// The most that the stack, the variables and the heap have taken so far, in bytes.
[[nodiscard]] std::size_t PeakRam();

/// Real time, by the SysTick timer. The processor sleeps between its interrupts.
class TickClock final : public tandem::Clock {
 public:
  static constexpr std::chrono::milliseconds kTick{1};

  /// @param on_tick Called in the interrupt, with the number of ticks so far.
  explicit TickClock(void (*on_tick)(unsigned ticks) = nullptr);

  tandem::Time SleepUntil(tandem::Time time) override;

 private:
  tandem::Time now_{};
  unsigned counted_ = 0;
};

}  // namespace board
