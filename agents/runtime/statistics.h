#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace tandem {

/// What a run counts of its agents, for its report.
struct Statistics {
  static constexpr std::size_t kMostMetrics = 1000;
  static constexpr const char* kTooManyMetrics = "a run keeps 1000 metrics, and this is one more";

  /// A later value takes the place of an earlier one. Says whether there was room for it.
  [[nodiscard]] bool Measure(const std::string& name, double value) {
    if (metrics.size() == kMostMetrics && !metrics.contains(name)) return false;
    metrics[name] = value;
    return true;
  }

  std::uint64_t messages = 0;  ///< One for each receiver.
  std::map<std::string, double> metrics;
};

}  // namespace tandem
