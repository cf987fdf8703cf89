#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "agents/runtime/transport.h"

namespace tandem::launcher {

/// What a run shows. Agents' lines go to standard output, and all else to standard error. On a
/// terminal, the last line is the run's progress.
class Console {
 public:
  Console();

  /// Writes `[agent] line`. It is valid for as long as the console is.
  [[nodiscard]] Printer printer();
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }
  /// To standard output.
  void Print(std::string_view line);
  void Say(std::string_view line);
  /// The same, from any thread.
  void Interject(std::string_view line) const;
  void ShowProgress(Time now, const std::string& progress);
  /// In place of the last such line, and only on a terminal.
  void ShowStatus(std::string_view line);

 private:
  void ClearProgress();

  bool is_terminal_;
  bool shows_progress_ = false;
  std::chrono::steady_clock::time_point shown_at_;
};

}  // namespace tandem::launcher
