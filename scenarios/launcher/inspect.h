#pragma once

#include <optional>
#include <string>

namespace tandem::launcher {

/// The version of the JSON that `tandem inspect --json` prints.
inline constexpr int kInspectionFormat = 1;

struct InspectRequest {
  std::string agent;  ///< Empty for what every agent is waiting for.
  std::optional<int> pid;
  std::string address;  ///< Of a run on another machine, or empty.
  std::string key;      ///< The file to reach that with.
  bool json = false;
};

/// Asks a running cell how it stands, and gives the text to print.
/// @throws std::runtime_error if there is no such run or agent.
[[nodiscard]] std::string Inspect(const InspectRequest& request);

}  // namespace tandem::launcher
