#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tandem {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every compiler.
class Random {
 public:
  /// Each user of a run's seed names a stream of its own, so that none disturbs another.
  Random(std::uint64_t seed, std::string_view stream) : state_(seed) {
    for (const char c : stream) state_ = Next() + static_cast<unsigned char>(c);
  }

  std::uint64_t Next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  /// In [low, high).
  double Uniform(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(Next() >> 11) * 0x1p-53;
  }

  /// In [0, count). `count` must be positive.
  std::size_t Index(std::size_t count) { return Next() % count; }

 private:
  std::uint64_t state_;
};

}  // namespace tandem
