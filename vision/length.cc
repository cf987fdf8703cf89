#include "vision/length.h"

#include <charconv>
#include <cmath>

namespace tandem::vision {
namespace {

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return "";
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

}  // namespace

std::optional<double> ParseLength(std::string_view text) {
  text = Trimmed(text);
  const char* const end = text.data() + text.size();
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;

  const std::string_view unit = Trimmed({rest, end});
  if (unit.empty() || unit == "m") return number;
  if (unit == "cm") return number / 100;
  if (unit == "mm") return number / 1000;
  return std::nullopt;
}

}  // namespace tandem::vision
