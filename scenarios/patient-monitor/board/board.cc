#include "scenarios/patient-monitor/board/board.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include <unistd.h>

// The linker script's names, and newlib's.
extern "C" {
extern char data_start[], data_end[], data_image[], __bss_start__[], __bss_end__[];
extern char stack_start[], stack_end[], end[], heap_end[];
void __libc_init_array();
void initialise_monitor_handles();
}

namespace {

char* heap_top = end;
std::atomic<unsigned> ticks = 0;
void (*tick_handler)(unsigned) = nullptr;

void OnFault() { _exit(EXIT_FAILURE); }

void OnTick() {
  const unsigned count = ++ticks;
  if (tick_handler != nullptr) tick_handler(count);
}

}  // namespace

extern "C" [[noreturn]] void OnReset() {
  std::copy_n(data_image, &data_end[0] - &data_start[0], data_start);
  std::fill(&__bss_start__[0], &__bss_end__[0], 0);
  initialise_monitor_handles();
  __libc_init_array();
  _exit(board::Main());
}

// Where `thread_local` variables are found from. It may change no other register.
extern "C" [[gnu::naked]] void __aeabi_read_tp() {
  asm("ldr r0, =thread_start - 8\n bx lr\n .ltorg");
}

// newlib's own would let the heap grow as far as the debugger says that there is memory.
extern "C" void* _sbrk(std::ptrdiff_t bytes) {
  if (bytes > &heap_end[0] - heap_top) return reinterpret_cast<void*>(-1);
  return std::exchange(heap_top, heap_top + bytes);
}

namespace {

using Handler = void (*)();
[[gnu::section(".vectors"), gnu::used]] const std::array<Handler, 16> kVectors = {
    reinterpret_cast<Handler>(&stack_end[0]),
    OnReset,
    OnFault,
    OnFault,
    OnFault,
    OnFault,
    OnFault,
    nullptr,
    nullptr,
    nullptr,
    nullptr,
    OnFault,
    OnFault,
    nullptr,
    OnFault,
    OnTick};

}  // namespace

namespace board {

void Print(const std::string& agent, tandem::Channel channel, std::string_view line) {
  const std::string text = '[' + agent + "] " + std::string(line) + '\n';
  if (write(channel == tandem::Channel::kOutput ? STDOUT_FILENO : STDERR_FILENO, text.data(),
            text.size()) < 0)
    OnFault();
}

std::size_t PeakRam() { return heap_top - &stack_start[0]; }

TickClock::TickClock(void (*on_tick)(unsigned)) {
  constexpr std::uint32_t kHertz = 25'000'000;
  constexpr std::uint32_t kCountCyclesAndInterrupt = 0b111;
  auto* const timer = reinterpret_cast<volatile std::uint32_t*>(0xE000E010);
  tick_handler = on_tick;
  timer[1] = kHertz / 1000 * kTick.count() - 1;
  timer[2] = 0;
  timer[0] = kCountCyclesAndInterrupt;
}

tandem::Time TickClock::SleepUntil(tandem::Time time) {
  // The count wraps after 49 days, and the difference does not.
  while (true) {
    const unsigned count = ticks;
    now_ += (count - std::exchange(counted_, count)) * kTick;
    if (now_ >= time) return now_;
    asm volatile("wfi");
  }
}

}  // namespace board
