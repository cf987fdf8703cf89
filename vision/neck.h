#pragma once

#include <vector>

#include "vision/patch.h"

namespace tandem::vision {

/// Two touching faces of one colour make one patch with a notch on each side. Gives the two halves,
/// as guesses whose cut is hidden, or nothing if `patch` has no such neck.
[[nodiscard]] std::vector<Patch> PartAtNeck(const Patch& patch);

}  // namespace tandem::vision
