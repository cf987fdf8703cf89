#pragma once

#include <string>

#include "scenarios/launcher/installation.h"

namespace tandem::launcher {

/// What `tandem --version` prints: the release, each format's version, and the optional parts.
[[nodiscard]] std::string DescribeVersion(const Installation& installation);

}  // namespace tandem::launcher
