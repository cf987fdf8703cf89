#pragma once

#include <cstdint>

namespace tandem {

/// What `tandem` exits with. A run that a signal stops gives 128 plus that signal, as shells do.
enum ExitStatus : std::uint8_t { kDone = 0, kGoalNotMet = 1, kBadInput = 2, kSignalled = 128 };

}  // namespace tandem
