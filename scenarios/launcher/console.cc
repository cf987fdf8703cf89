#include "scenarios/launcher/console.h"

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

namespace tandem::launcher {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";
constexpr auto kRedrawPeriod = std::chrono::milliseconds(100);

// Unlike fmt::print, it does not throw: a run whose reader has gone must still write its report.
void Write(std::ostream& stream, std::string_view text) { stream << text << std::flush; }

}  // namespace

Console::Console() : is_terminal_(isatty(STDERR_FILENO) == 1) {}

Printer Console::printer() {
  return [this](const std::string& agent, Channel channel, std::string_view line) {
    ClearProgress();
    Write(channel == Channel::kOutput ? std::cout : std::cerr,
          fmt::format("[{}] {}\n", agent, line));
  };
}

void Console::Print(std::string_view line) {
  ClearProgress();
  Write(std::cout, fmt::format("{}\n", line));
}

void Console::Say(std::string_view line) {
  ClearProgress();
  Write(std::cerr, fmt::format("{}\n", line));
}

void Console::Interject(std::string_view line) const {
  std::fputs(fmt::format("{}{}\n", is_terminal_ ? kEraseLine : "", line).c_str(), stderr);
}

void Console::ShowProgress(Time now, const std::string& progress) {
  if (is_terminal_) ShowStatus(fmt::format("{:.1f} s  {}", ToSeconds(now), progress));
}

void Console::ShowStatus(std::string_view line) {
  const auto wall = std::chrono::steady_clock::now();
  if (!is_terminal_ || (shows_progress_ && wall - shown_at_ < kRedrawPeriod)) return;
  Write(std::cerr, fmt::format("{}{}", kEraseLine, line));
  shows_progress_ = true;
  shown_at_ = wall;
}

void Console::ClearProgress() {
  if (std::exchange(shows_progress_, false)) Write(std::cerr, kEraseLine);
}

}  // namespace tandem::launcher
