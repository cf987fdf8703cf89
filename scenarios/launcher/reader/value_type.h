#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::launcher {

/// What may be written at some place in a YAML file. The reader and the JSON Schema both go by it.
struct ValueType {
  enum class Kind : std::uint8_t {
    kText,
    kChoice,
    kTruth,
    kInteger,
    kNumber,
    kLength,
    kAngle,
    kSeconds,
    kSpeed,
    kShare,
    kList,
    kNamed,  ///< A map from names of the user's choosing.
    kMap,    ///< One with fixed keys.
    kEither,
  };
  struct Key;
  struct Unit {
    std::string_view suffix;
    double size;
  };

  Kind kind = Kind::kText;
  double least = 0;  ///< Of a quantity, in SI units, or of the count of a list's items.
  double most = 0;
  std::string_view noun;  ///< What a choice is one of.
  std::vector<std::string> choices;
  std::vector<ValueType> parts;  ///< The one type of its items, or else its alternatives.
  std::vector<Key> keys;

  /// Those that a quantity may end in, the SI one first.
  [[nodiscard]] std::span<const Unit> units() const;
  /// Of the value under `key`. It is text if there is no such key.
  [[nodiscard]] const ValueType& Under(std::string_view key) const;
};

struct ValueType::Key {
  std::string_view name;
  ValueType type;
  std::string_view help;
};

/// For writing them down.
namespace types {

[[nodiscard]] ValueType Text();
[[nodiscard]] ValueType Choice(std::string_view noun, std::vector<std::string> choices);
[[nodiscard]] ValueType Truth();
[[nodiscard]] ValueType Integer(double least, double most);
[[nodiscard]] ValueType Number(double least, double most);
[[nodiscard]] ValueType Length(double least, double most);
[[nodiscard]] ValueType Angle(double least, double most);
[[nodiscard]] ValueType Seconds(double least, double most);
[[nodiscard]] ValueType Speed(double least, double most);
[[nodiscard]] ValueType Share();
[[nodiscard]] ValueType List(ValueType item, double least = 0, double most = 1000);
[[nodiscard]] ValueType Named(ValueType part);
[[nodiscard]] ValueType Map(std::vector<ValueType::Key> keys);
/// Two that are written differently: as one word, as a list or as a map.
[[nodiscard]] ValueType Either(ValueType one, ValueType other);

}  // namespace types

/// As JSON text.
[[nodiscard]] std::string JsonSchemaOf(const ValueType& type, std::string_view title);

}  // namespace tandem::launcher
