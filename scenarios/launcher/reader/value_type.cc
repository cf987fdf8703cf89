#include "scenarios/launcher/reader/value_type.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace tandem::launcher {

std::span<const ValueType::Unit> ValueType::units() const {
  static constexpr auto kLengths = std::to_array<Unit>({{"m", 1}, {"cm", 0.01}, {"mm", 0.001}});
  static constexpr auto kAngles =
      std::to_array<Unit>({{"rad", 1}, {"deg", std::numbers::pi / 180}});
  static constexpr auto kTimes = std::to_array<Unit>({{"s", 1}, {"ms", 0.001}, {"min", 60}});
  static constexpr auto kSpeeds =
      std::to_array<Unit>({{"m/s", 1}, {"cm/s", 0.01}, {"mm/s", 0.001}});
  static constexpr auto kShares = std::to_array<Unit>({{"", 1}, {"%", 0.01}});
  switch (kind) {
    case Kind::kLength: return kLengths;
    case Kind::kAngle: return kAngles;
    case Kind::kSeconds: return kTimes;
    case Kind::kSpeed: return kSpeeds;
    case Kind::kShare: return kShares;
    default: return {};
  }
}

const ValueType& ValueType::Under(std::string_view key) const {
  static const ValueType kText;
  if (kind == Kind::kNamed) return parts.front();
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? kText : found->type;
}

namespace types {

using enum ValueType::Kind;

ValueType Text() { return {kText}; }
ValueType Choice(std::string_view noun, std::vector<std::string> choices) {
  return {.kind = kChoice, .noun = noun, .choices = std::move(choices)};
}
ValueType Truth() { return {.kind = kTruth, .noun = "truth value", .choices = {"true", "false"}}; }
ValueType Integer(double least, double most) { return {kInteger, least, most}; }
ValueType Number(double least, double most) { return {kNumber, least, most}; }
ValueType Length(double least, double most) { return {kLength, least, most}; }
ValueType Angle(double least, double most) { return {kAngle, least, most}; }
ValueType Seconds(double least, double most) { return {kSeconds, least, most}; }
ValueType Speed(double least, double most) { return {kSpeed, least, most}; }
ValueType Share() { return {kShare, 0, 1}; }
ValueType List(ValueType item, double least, double most) {
  return {.kind = kList, .least = least, .most = most, .parts = {std::move(item)}};
}
ValueType Named(ValueType part) { return {.kind = kNamed, .parts = {std::move(part)}}; }
ValueType Map(std::vector<ValueType::Key> keys) { return {.kind = kMap, .keys = std::move(keys)}; }
ValueType Either(ValueType one, ValueType other) {
  return {.kind = kEither, .parts = {std::move(one), std::move(other)}};
}

}  // namespace types
}  // namespace tandem::launcher
