#include "sim/emulator/injection.h"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>

namespace tandem::emulator {
namespace {

// In the order of `Injection::Kind`.
constexpr std::array<std::string_view, 6> kKindNames = {
    "late_packets", "reflex", "user_stop", "brakes_closed", "link_lost", "wrong_version"};

// Takes `mark` and the seconds after it off the end of `text`.
std::optional<Duration> TakeSeconds(std::string_view& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view digits = text.substr(at + 1);
  const char* const last = digits.data() + digits.size();
  double seconds = 0;
  const auto [end, error] = std::from_chars(digits.data(), last, seconds);
  if (error != std::errc() || end != last || !std::isfinite(seconds) || seconds < 0) {
    throw std::invalid_argument(fmt::format(
        "expected seconds after '{}', as in user_stop@2+0.5, but found '{}'", mark, digits));
  }
  text = text.substr(0, at);
  return FromSeconds(seconds);
}

}  // namespace

Injection ParseInjection(std::string_view text) {
  const std::optional<Duration> lasts = TakeSeconds(text, '+');
  const std::optional<Duration> at = TakeSeconds(text, '@');
  const auto name = std::ranges::find(kKindNames, text);
  if (name == kKindNames.end()) {
    throw std::invalid_argument(
        fmt::format("there is no fault '{}': choose from {}", text, fmt::join(kKindNames, ", ")));
  }
  const auto kind = static_cast<Injection::Kind>(name - kKindNames.begin());
  if (kind == Injection::Kind::kReflex && lasts) {
    throw std::invalid_argument("a reflex lasts until a client recovers, so it takes no '+'");
  }
  return {kind, at.value_or(Time()), lasts.value_or(kForever)};
}

}  // namespace tandem::emulator
