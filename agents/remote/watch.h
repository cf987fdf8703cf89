#pragma once

#include <optional>
#include <string>

#include "agents/platform/observer_link.h"

namespace tandem::remote {

/// An observer's link to the run that listens at `address`, or with none to one of this user's on
/// this machine. What the run has to tell the user goes to standard error.
/// @param key A key's file, or empty.
/// @throws std::runtime_error if there is no such run, or it refuses.
[[nodiscard]] ObserverLink Watch(std::optional<int> pid, const std::string& address,
                                 const std::string& key);

}  // namespace tandem::remote
