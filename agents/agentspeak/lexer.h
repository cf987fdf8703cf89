#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "agents/agentspeak/diagnostic.h"
#include "agents/bdi/source_position.h"

namespace tandem::agentspeak {

struct Token {
  enum class Kind : std::uint8_t { kEnd, kAtom, kVariable, kNumber, kString, kMark };

  Kind kind = Kind::kEnd;  ///< A mark is punctuation, an operator or a keyword.
  std::string text;        ///< Without quotes, and with escapes replaced.
  double number = 0;
  int line = 1;
  int column = 1;
};

/// The tokens of a file, one at a time. Every mistake throws `InputError`.
class Lexer {
 public:
  /// `file` must outlive the lexer.
  explicit Lexer(const SourceFile& file);

  [[nodiscard]] const Token& next() const { return next_; }
  [[nodiscard]] SourcePosition position() const { return {name_, next_.line, next_.column}; }
  Token Take();

  [[nodiscard]] bool At(std::string_view mark) const {
    return next_.kind == Token::Kind::kMark && next_.text == mark;
  }
  /// Takes the next token if it is `mark`.
  bool Accept(std::string_view mark);
  void Expect(std::string_view mark, std::string_view purpose, std::string_view hint = "");

  /// Reports that `what` is missing, just after the last token taken.
  [[noreturn]] void Expected(std::string_view what, std::string_view hint = "") const;
  [[nodiscard]] std::string Report(const SourcePosition& where, std::string_view message,
                                   std::string_view hint = "") const {
    return file_.Report(where.line, where.column, message, hint);
  }

 private:
  std::string_view Advance(std::size_t count);
  void SkipSpaceAndComments();
  Token Scan();
  void ScanNumber(Token& token);
  void ScanQuoted(Token& token);
  void ScanMark(Token& token);
  [[noreturn]] void Fail(const Token& token, std::string_view message, std::string_view hint) const;

  const SourceFile& file_;
  Symbol name_;
  std::string_view rest_;
  int line_ = 1;
  int column_ = 1;
  SourcePosition end_of_taken_;
  Token next_;
};

}  // namespace tandem::agentspeak
