#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// How names and strings are spelled. The writer of terms and their reader both go by this.
namespace tandem {

/// `\n` in a string stands for a line feed, and so on.
inline constexpr std::string_view kEscapeLetters = "ntrbf\\";
inline constexpr std::string_view kEscapedCharacters = "\n\t\r\b\f\\";

/// Whether a byte of UTF-8 is the first of its character.
constexpr bool StartsCharacter(char byte) { return (byte & 0xC0) != 0x80; }
/// Cut short with "..." after `most` bytes, at the end of a character.
inline std::string Shorten(std::string text, std::size_t most) {
  if (text.size() <= most) return text;
  while (most > 0 && !StartsCharacter(text[most])) --most;
  return text.erase(most) + "...";
}

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool StartsVariable(char c) { return (c >= 'A' && c <= 'Z') || c == '_'; }

/// The length of the letters, digits and underscores that `text` starts with. In UTF-8, accented
/// letters and other alphabets count. Curly quotes, odd spaces and other punctuation do not.
constexpr std::size_t WordLength(std::string_view text) {
  const auto ends_word = [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) return byte == 0xC2 || byte == 0xE2;
    return !(c >= 'a' && c <= 'z') && !StartsVariable(c) && !IsDigit(c);
  };
  return std::ranges::find_if(text, ends_word) - text.begin();
}

/// The length of the atom that `text` starts with. A dot joins two, as in `math.sqrt`.
constexpr std::size_t NameLength(std::string_view text) {
  std::size_t length = 0;
  for (std::size_t next = 0; next < text.size(); next = length + 1) {
    const std::size_t word = WordLength(text.substr(next));
    if (word == 0 || (next == 0 && (StartsVariable(text[0]) || IsDigit(text[0])))) break;
    length = next + word;
    if (!text.substr(length).starts_with('.')) break;
  }
  return length;
}

constexpr bool IsKeyword(std::string_view name) {
  constexpr auto kKeywords =
      std::to_array<std::string_view>({"not", "div", "mod", "if", "elif", "else", "for", "while"});
  return std::ranges::find(kKeywords, name) != kKeywords.end();
}

/// Whether it is a name with a dot in it or before it.
constexpr bool IsActionName(std::string_view name) {
  const std::string_view rest = name.substr(name.starts_with('.') ? 1 : 0);
  return name.find('.') != std::string_view::npos && !rest.empty() &&
         NameLength(rest) == rest.size();
}

/// Whether a functor reads back as itself only from between single quotes.
constexpr bool NeedsQuotes(std::string_view name) {
  const auto is_word = [](std::string_view word) {
    return !word.empty() && NameLength(word) == word.size() && WordLength(word) == word.size() &&
           !IsKeyword(word) && word != "this_ns";
  };
  if (IsActionName(name)) return false;
  if (const std::size_t colons = name.find("::"); colons != std::string_view::npos) {
    if (!is_word(name.substr(0, colons)) || name.starts_with("default::")) return true;
    name.remove_prefix(colons + 2);
  }
  return !is_word(name.substr(name.starts_with('~') ? 1 : 0));
}

/// As in Jason, `'a'` is another atom than `a`: quotes that are not needed are part of the name.
constexpr bool KeepsItsQuotes(std::string_view name) {
  return name.size() > 2 && name.starts_with('\'') && name.ends_with('\'') &&
         !NeedsQuotes(name.substr(1, name.size() - 2));
}

}  // namespace tandem
