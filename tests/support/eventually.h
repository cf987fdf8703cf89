#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>

namespace tandem::testing {

/// Blocks until another process has made `condition` true. The deadline only keeps a failing test
/// from hanging, and is far beyond what a busy machine needs.
template <class Condition>
void Eventually(const std::string& what, const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace tandem::testing
