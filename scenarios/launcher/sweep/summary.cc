#include "scenarios/launcher/sweep/summary.h"

#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace tandem::launcher::sweep {
namespace {

constexpr double kZ = 1.959964;

// The 97.5% point. Past the table, Fisher's expansion is right to three decimals.
double StudentsT(std::size_t freedom) {
  constexpr std::array kTable = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
  if (freedom <= kTable.size()) return kTable.at(freedom - 1);
  const auto n = static_cast<double>(freedom);
  return kZ + 2.372272 / n + 2.822499 / (n * n) + 2.555849 / (n * n * n);
}

}  // namespace

Estimate EstimateShare(std::size_t successes, std::size_t trials) {
  const auto n = static_cast<double>(trials);
  const double share = static_cast<double>(successes) / n;
  const double pull = kZ * kZ / n;
  const double middle = (share + pull / 2) / (1 + pull);
  const double half = kZ * std::sqrt(share * (1 - share) / n + pull / (4 * n)) / (1 + pull);
  return {share, std::max(middle - half, 0.0), std::min(middle + half, 1.0)};
}

Estimate EstimateMean(std::span<const double> samples) {
  const auto n = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / n;
  if (samples.size() == 1) return {mean, mean, mean};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double half = StudentsT(samples.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return {mean, mean - half, mean + half};
}

std::string Summary::Describe() const {
  if (runs == 0) return "no runs";
  const Estimate share = EstimateShare(successes, runs);
  std::string line =
      fmt::format("{} of {} runs succeeded, {:.1f}% (95% interval {:.1f} to {:.1f})", successes,
                  runs, 100 * share.value, 100 * share.low, 100 * share.high);
  if (throughputs.empty()) return line;
  const Estimate rate = EstimateMean(throughputs);
  line += fmt::format("; {:.2f} pieces a minute", rate.value);
  if (throughputs.size() > 1) line += fmt::format(" ({:.2f} to {:.2f})", rate.low, rate.high);
  return line + fmt::format("; {} of {} pieces in the right bin, {:.1f}%", sorted, to_sort,
                            100.0 * static_cast<double>(sorted) / static_cast<double>(to_sort));
}

}  // namespace tandem::launcher::sweep
