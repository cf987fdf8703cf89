#pragma once

#include <span>
#include <string>

#include "agents/tester/test_run.h"

namespace tandem::tester {

/// JUnit's XML, with a suite for each file and a case for each test plan.
[[nodiscard]] std::string ToJUnit(std::span<const FileResult> files);

}  // namespace tandem::tester
