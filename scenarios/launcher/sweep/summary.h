#pragma once

#include <span>
#include <string>
#include <vector>

namespace tandem::launcher::sweep {

/// A value with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Wilson's interval, which stays sound when none or all succeed. `trials` is above zero.
[[nodiscard]] Estimate EstimateShare(std::size_t successes, std::size_t trials);
/// Student's interval. With one sample it is that sample alone; `samples` is not empty.
[[nodiscard]] Estimate EstimateMean(std::span<const double> samples);

/// What some runs come to.
struct Summary {
  std::size_t runs = 0;
  std::size_t successes = 0;
  std::size_t sorted = 0;
  std::size_t to_sort = 0;          ///< The pieces that were not taken away.
  std::vector<double> throughputs;  ///< Pieces a minute, of each run that had any to sort.

  /// One line.
  [[nodiscard]] std::string Describe() const;
};

}  // namespace tandem::launcher::sweep
