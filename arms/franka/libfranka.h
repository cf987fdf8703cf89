#pragma once

#include <memory>

#include "arms/franka/library.h"

namespace tandem::arms::franka {

/// The real library. Only `tandem::libfranka` has it, and only where CMake found libfranka 0.9.
[[nodiscard]] std::unique_ptr<Library> OpenLibfranka();

}  // namespace tandem::arms::franka
