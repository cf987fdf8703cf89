#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace tandem::robot {

/// A report as its file has it. `pieces` is a JSON array or nothing, and is never parsed: as a
/// tree, a long run's would take more memory than the run did.
[[nodiscard]] inline std::string ReportText(const nlohmann::ordered_json& report,
                                            std::string_view pieces) {
  std::string text = report.dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  if (pieces.empty()) return text + '\n';
  text.resize(text.rfind("\n}"));
  text.append(",\n \"pieces\": ").append(pieces).append("\n}\n");
  return text;
}

}  // namespace tandem::robot
