#pragma once

#include <filesystem>
#include <vector>

#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// The version of `scenario.yaml` that this release writes, and the newest that it reads.
inline constexpr int kScenarioFormat = 1;

/// A scenario as one map: `overrides`, over `file`, over the scenarios that it extends, over the
/// copies of their templates.
/// @param files Gets each file that is read.
[[nodiscard]] Setting LoadLayers(const std::filesystem::path& file, const Overrides& overrides,
                                 const Installation& installation, std::vector<SourceFile>& files);

}  // namespace tandem::launcher
