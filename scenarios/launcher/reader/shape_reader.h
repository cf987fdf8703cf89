#pragma once

#include "agents/robot/cell/cell.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// Reads one of a scenario's `shapes`, and checks that it can be told from those of `cell`.
[[nodiscard]] robot::OwnShape ReadShape(const std::string& name, const Setting& setting,
                                        const robot::Cell& cell, const Installation& installation);

}  // namespace tandem::launcher
