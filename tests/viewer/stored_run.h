#pragma once

#include <chrono>

namespace tandem::testing {

using namespace std::chrono_literals;

/// The factory with one piece, a triangle, which arm2 hands to arm3.
inline constexpr const char* kStoredRun = TANDEM_SOURCE_DIR "/tests/recording/data/format-1.db";

}  // namespace tandem::testing
