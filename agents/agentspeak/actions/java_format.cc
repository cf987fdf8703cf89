#include "agents/agentspeak/actions/java_format.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "agents/bdi/failure.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

constexpr int kMostDigits = 1000;

// `%[position$][flags][width][.precision]conversion`
struct Field {
  std::optional<int> position;
  std::string_view flags;
  int width = 0;
  std::optional<int> precision;
  char conversion = 0;

  [[nodiscard]] bool Has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

std::optional<int> TakeNumber(std::string_view& rest) {
  int number = 0;
  if (rest.empty() || !IsDigit(rest[0])) return std::nullopt;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
  if (error != std::errc() || number > kMostDigits)
    throw ArgumentError("a number in the format is too large");
  rest = {end, rest.end()};
  return number;
}

Field TakeField(std::string_view& rest) {
  Field field;
  std::string_view ahead = rest;
  if (const std::optional<int> number = TakeNumber(ahead); number && ahead.starts_with('$')) {
    field.position = number;
    rest = ahead.substr(1);
  }
  field.flags = rest.substr(0, rest.find_first_not_of("-0+ ,"));
  rest.remove_prefix(field.flags.size());
  field.width = TakeNumber(rest).value_or(0);
  if (rest.starts_with('.')) field.precision = TakeNumber(rest = rest.substr(1));
  if (rest.empty()) throw ArgumentError("the format ends in the middle of a '%'");
  field.conversion = rest[0];
  rest.remove_prefix(1);
  return field;
}

std::string Digits(const Field& field, char conversion, double size) {
  const int precision = field.precision.value_or(6);
  // Java rounds the shortest decimal form, and halves away from zero.
  const double nudged =
      precision <= 12 && size != std::trunc(size) ? std::nextafter(size, INFINITY) : size;
  if (conversion == 'e') return fmt::format("{:.{}e}", nudged, precision);
  if (conversion == 'f') return fmt::format("{:.{}f}", nudged, precision);
  if (size != std::trunc(size) || size >= 0x1p63) {
    throw ArgumentError(fmt::format("%{} needs a whole number", conversion));
  }
  return fmt::format(fmt::runtime(conversion == 'x' ? "{:x}" : "{}"), static_cast<long long>(size));
}

std::string NumberText(const Field& field, char conversion, const Term& value) {
  if (!value.is_number()) throw ArgumentError(fmt::format("%{} needs a number", conversion));
  if (!std::isfinite(value.number())) return ToString(value);
  std::string digits = Digits(field, conversion, std::abs(value.number()));
  if (field.Has(',')) {
    for (std::size_t at = std::min(digits.find('.'), digits.size()); at > 3;)
      digits.insert(at -= 3, ",");
  }
  std::string sign = field.Has('+') ? "+" : field.Has(' ') ? " " : "";
  if (value.number() < 0) sign = "-";
  const auto length = static_cast<int>(sign.size() + digits.size());
  return sign + std::string(field.Has('0') ? std::max(field.width - length, 0) : 0, '0') + digits;
}

std::string Convert(const Field& field, const Term& value) {
  const auto conversion =
      static_cast<char>(std::tolower(static_cast<unsigned char>(field.conversion)));
  if (conversion == 'b') return value.op() == Operator::kFalse ? "false" : "true";
  if (std::string_view("dxfe").find(conversion) != std::string_view::npos) {
    return NumberText(field, conversion, value);
  }
  if (conversion != 's') throw ArgumentError("the format has a conversion that is not supported");
  std::string text = Printed(value);
  // To Java, every number here is a double.
  if (value.is_number() && text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return field.precision ? fmt::format("{:.{}}", text, *field.precision) : text;
}

}  // namespace

std::string JavaFormat(std::string_view format, std::span<const Term> arguments) {
  std::string text;
  std::size_t next = 0;
  for (std::size_t percent = 0; (percent = format.find('%')) != std::string_view::npos;) {
    text += format.substr(0, percent);
    format.remove_prefix(percent + 1);
    const Field field = TakeField(format);
    if (field.conversion == '%' || field.conversion == 'n') {
      text += field.conversion == 'n' ? '\n' : '%';
      continue;
    }
    const std::size_t index = field.position ? *field.position - 1 : next++;
    if (index >= arguments.size()) throw ArgumentError("the format needs more arguments");
    std::string part = Convert(field, arguments[index]);
    if (StartsVariable(field.conversion)) {
      std::ranges::transform(part, part.begin(), [](unsigned char c) { return std::toupper(c); });
    }
    const std::string padding(
        std::max<long>(field.width - std::ranges::count_if(part, StartsCharacter), 0), ' ');
    text += field.Has('-') ? part + padding : padding + part;
  }
  return text.append(format);
}

}  // namespace tandem::agentspeak
