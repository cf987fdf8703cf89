#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "agents/agentspeak/diagnostic.h"
#include "agents/bdi/source_position.h"

namespace tandem::agentspeak {

struct Token {
  enum class Kind : std::uint8_t { kEnd, kAtom, kVariable, kNumber, kString, kMark, kBad };

  Kind kind = Kind::kEnd;  ///< A mark is punctuation, an operator or a keyword.
  std::string text;        ///< Without quotes and escapes. For a bad token: what is wrong.
  std::string_view hint;   ///< Of a bad token.
  double number = 0;
  int line = 1;
  int column = 1;
};

/// The tokens of a file, one at a time. A copy reads on by itself.
class Lexer {
 public:
  /// `file` must outlive the lexer.
  explicit Lexer(const SourceFile& file);

  [[nodiscard]] const Token& next() const { return next_; }
  /// The token after that.
  [[nodiscard]] Token Peek() const { return Lexer(*this).Scan(); }
  [[nodiscard]] SourcePosition position() const { return {name_, next_.line, next_.column}; }
  Token Take();

  [[nodiscard]] bool At(Token::Kind kind) const { return next_.kind == kind; }
  [[nodiscard]] bool At(std::string_view mark) const {
    return next_.kind == Token::Kind::kMark && next_.text == mark;
  }
  [[nodiscard]] bool AtWord(std::string_view atom) const {
    return next_.kind == Token::Kind::kAtom && next_.text == atom;
  }
  /// Whether the token after the next is one of `marks`.
  [[nodiscard]] bool Before(std::initializer_list<std::string_view> marks) const;
  /// Takes the next token if it is `mark`.
  bool Accept(std::string_view mark);

  // Each of these throws `InputError` for a mistake.

  void Expect(std::string_view mark, std::string_view purpose, std::string_view hint = "");
  /// Reports that `what` is missing, just after the last token taken.
  [[noreturn]] void Expected(std::string_view what, std::string_view hint = "") const;
  [[noreturn]] void Fail(const SourcePosition& where, std::string_view message,
                         std::string_view hint = "") const;

 private:
  std::string_view Advance(std::size_t count);
  [[nodiscard]] std::string_view HintAgainstHabit() const;
  bool SkipSpaceAndComments();
  Token Scan();
  void ScanNumber(Token& token);
  void ScanQuoted(Token& token);
  void ScanMark(Token& token);

  const SourceFile& file_;
  Symbol name_;
  std::string_view rest_;
  int line_ = 1;
  int column_ = 1;
  SourcePosition end_of_taken_;
  Token next_;
};

}  // namespace tandem::agentspeak
