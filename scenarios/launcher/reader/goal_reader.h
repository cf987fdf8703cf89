#pragma once

#include <optional>
#include <string>

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// Nothing if the key is absent, or is `none`.
[[nodiscard]] std::optional<Setting> FindGoal(const Section& scenario);

/// The `goal` and `rules` of a scenario, as `WorldSetup::goal`. With no goal written, it is to fill
/// the cell's orders, or if there are none to sort every piece.
[[nodiscard]] std::string ReadGoal(const Section& scenario, const robot::Cell& cell);

}  // namespace tandem::launcher
