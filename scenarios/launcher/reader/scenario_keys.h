#pragma once

#include "scenarios/launcher/reader/value_type.h"

namespace tandem::launcher {

/// How far from the origin anything may be.
inline constexpr double kFarthest = 25;

/// Every key of `scenario.yaml`, with its type and its range.
[[nodiscard]] const ValueType& ScenarioType();

}  // namespace tandem::launcher
