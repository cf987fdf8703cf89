#pragma once

#include <string>

#include "scenarios/launcher/supervisor.h"

namespace tandem::launcher {

/// The version of the JSON that `--report` writes.
inline constexpr int kReportFormat = 1;

/// What a run comes to, for programs and for people.
struct Report {
  /// No process was lost, the goal was met, and the referee saw no collision or violation.
  bool succeeded = false;
  std::string json;
  /// A few lines. If the goal was not met, they say why, and what each agent was waiting for.
  std::string summary;
};

/// What every report begins with, as a JSON object.
[[nodiscard]] std::string ReportHead(const std::string& name, const RunOptions& options);

/// The JSON for a run of one process, which has no referee.
[[nodiscard]] std::string ProgramReport(const std::string& name, const RunOptions& options,
                                        const RunResult& result, const std::string& ending);

[[nodiscard]] Report MakeReport(const Scenario& scenario, const RunOptions& options,
                                const RunResult& result);

}  // namespace tandem::launcher
