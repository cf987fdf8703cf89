#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The brackets, words and strings that FIPA's messages and its SL are both written in.
namespace tandem::fipa {

struct Expression {
  enum class Kind : std::uint8_t { kWord, kString, kList };

  static constexpr int kDeepest = 100;

  Kind kind = Kind::kWord;
  std::string text;               ///< Of a word or a string.
  std::vector<Expression> items;  ///< Of a list.
  std::size_t offset = 0;

  [[nodiscard]] bool is_list() const { return kind == Kind::kList; }
  /// Whether it is a list that begins with `keyword`, which is in lower case, in any case.
  [[nodiscard]] bool StartsWith(std::string_view keyword) const;
  /// Whether it is a word such as `:name`.
  [[nodiscard]] bool is_key() const { return kind == Kind::kWord && text.starts_with(':'); }
  /// @throws LogicError with its place and `cause`.
  [[noreturn]] void Reject(std::string_view cause) const;
};

/// Reads one from the front of `text`, and takes it and any space after it away.
/// @throws LogicError with the place and the cause.
[[nodiscard]] Expression TakeExpression(std::string_view& text);

[[nodiscard]] std::string Quoted(std::string_view text);
/// As a word if it can be one, and otherwise as a string.
[[nodiscard]] std::string WordOrQuoted(std::string_view text);

}  // namespace tandem::fipa
