#include "common/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tandem {
namespace {

std::size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (from == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string DidYouMean(std::string_view word, std::span<const std::string> known) {
  const auto distance = [&](const std::string& other) { return EditDistance(word, other); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  const std::size_t most_edits = std::max<std::size_t>(2, word.size() / 3);
  if (nearest == known.end() || distance(*nearest) > most_edits) return "";
  return fmt::format("did you mean '{}'?", *nearest);
}

std::string Suggest(std::string_view word, std::span<const std::string> known) {
  const std::string nearest = DidYouMean(word, known);
  if (!nearest.empty()) return nearest;
  return known.empty() ? "there are none" : fmt::format("use one of: {}", fmt::join(known, ", "));
}

}  // namespace tandem
