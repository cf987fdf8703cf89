#pragma once

#include <string>

#include "scenarios/launcher/supervisor.h"

namespace tandem::launcher {

/// The version of the JSON that `--report` writes.
inline constexpr int kReportFormat = 1;

/// What a run comes to, for programs and for people.
struct Report {
  /// No process crashed, every piece was sorted, and the referee saw no collision or violation.
  bool succeeded = false;
  std::string json;
  /// A few lines. If the goal was not met, they say why, and what each agent was waiting for.
  std::string summary;
};

[[nodiscard]] Report MakeReport(const Scenario& scenario, const RunOptions& options,
                                const RunResult& result);

}  // namespace tandem::launcher
