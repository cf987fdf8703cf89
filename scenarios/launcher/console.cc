#include "scenarios/launcher/console.h"

#include <fmt/format.h>
#include <unistd.h>

namespace tandem::launcher {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";
constexpr auto kRedrawPeriod = std::chrono::milliseconds(100);

}  // namespace

Console::Console() : is_terminal_(isatty(STDERR_FILENO) == 1) {}

Printer Console::printer() {
  return [this](const std::string& agent, Channel channel, std::string_view line) {
    ClearProgress();
    std::FILE* stream = channel == Channel::kOutput ? stdout : stderr;
    fmt::print(stream, "[{}] {}\n", agent, line);
    std::fflush(stream);
  };
}

void Console::Say(std::string_view line) {
  ClearProgress();
  fmt::print(stderr, "{}\n", line);
}

void Console::ShowProgress(Time now, const std::string& progress) {
  const auto wall = std::chrono::steady_clock::now();
  if (!is_terminal_ || (shows_progress_ && wall - shown_at_ < kRedrawPeriod)) return;
  fmt::print(stderr, "{}{:.1f} s  {}", kEraseLine, ToSeconds(now), progress);
  shows_progress_ = true;
  shown_at_ = wall;
}

void Console::ClearProgress() {
  if (std::exchange(shows_progress_, false)) fmt::print(stderr, "{}", kEraseLine);
}

}  // namespace tandem::launcher
