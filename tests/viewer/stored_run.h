#pragma once

#include <chrono>

namespace tandem::testing {

using namespace std::chrono_literals;

/// The factory with one piece, a triangle, which arm2 hands to arm3.
inline constexpr const char* kStoredRun =
    TANDEM_SOURCE_DIR "/tests/compatibility/0.1/stored/recording.db";

}  // namespace tandem::testing
