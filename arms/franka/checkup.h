#pragma once

#include <vector>

#include "arms/franka/finding.h"
#include "arms/franka/library.h"

namespace tandem::arms::franka {

/// What can be checked without the rest.
enum class Part {
  kComputer,  ///< `kernel` and `priorities`.
  kArm,       ///< `arm TCP`, `arm UDP`, `version` and `mode`.
  kTool,      ///< `tool`.
};

/// Connects and reads, and neither moves nor sets anything. Like the library, it may never return.
[[nodiscard]] std::vector<Finding> Check(Part part, Library& library, const Settings& settings);

/// The findings to give in place of those of a check that did not return, for the reason `why`.
[[nodiscard]] std::vector<Finding> Unanswered(Part part, const std::string& why,
                                              const Settings& settings);

}  // namespace tandem::arms::franka
