#include "agents/agentspeak/lexer.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

// Longer ones first, so that the longest wins.
constexpr auto kLongMarks = std::to_array<std::string_view>(
    {"\\==", "|&|", "|||", "=..", "<-", ":-", "==", "<=", ">=", "**", "!!", "::", "<:"});
constexpr std::string_view kShortMarks = "()[]{},;.:|&=<>+-*/!?@~^#";

void Spoil(Token& token, std::string_view message, std::string_view hint) {
  token.kind = Token::Kind::kBad;
  token.text = message;
  token.hint = hint;
}

}  // namespace

Lexer::Lexer(const SourceFile& file) : file_(file), name_(file.name), rest_(file.text) {
  next_ = Scan();
}

Token Lexer::Take() {
  end_of_taken_ = {name_, line_, column_};
  return std::exchange(next_, Scan());
}

bool Lexer::Before(std::initializer_list<std::string_view> marks) const {
  const Token after = Peek();
  return after.kind == Token::Kind::kMark && std::ranges::count(marks, after.text) > 0;
}

bool Lexer::Accept(std::string_view mark) {
  if (!At(mark)) return false;
  Take();
  return true;
}

void Lexer::Expect(std::string_view mark, std::string_view purpose, std::string_view hint) {
  if (!Accept(mark)) Expected(fmt::format("'{}' {}", mark, purpose), hint);
}

void Lexer::Expected(std::string_view what, std::string_view hint) const {
  const std::string_view habit = HintAgainstHabit();
  if (!habit.empty()) hint = habit;
  if (At(Token::Kind::kBad)) Fail(position(), next_.text, habit.empty() ? next_.hint : habit);
  if (At("#")) Fail(position(), "this character has no meaning here", "a comment starts with '//'");
  const bool on_later_line = end_of_taken_.line > 0 && next_.line > end_of_taken_.line;
  const std::string found =
      At(Token::Kind::kEnd) ? "the end of the file" : "'" + Shorten(next_.text, 40) + "'";
  Fail(on_later_line ? end_of_taken_ : position(),
       fmt::format("expected {}, found {}", what, found), hint);
}

// If the next token is part of an operator that another language has: what it is in this one.
std::string_view Lexer::HintAgainstHabit() const {
  struct Habit {
    std::string_view up_to_token;
    std::string_view after_token;
    std::string_view hint;
  };
  constexpr std::string_view kNotEqual = "'is not equal to' is written \\==";
  constexpr auto kHabits = std::to_array<Habit>({{"!", "=", kNotEqual},
                                                 {"\\", "=", kNotEqual},
                                                 {"<>", "", kNotEqual},
                                                 {"=<", "", "'at most' is written <="},
                                                 {"=>", "", "'at least' is written >="},
                                                 {"&&", "", "'and' is written &"},
                                                 {" and", " ", "'and' is written &"},
                                                 {"||", "", "'or' is written |"},
                                                 {" or", " ", "'or' is written |"},
                                                 {"\\", "+", "negation is written 'not'"},
                                                 {" is", " ", "= works out sums: X = 1 + 2"}});
  const std::string_view read(file_.text.data(), file_.text.size() - rest_.size());
  for (const auto& [up_to_token, after_token, hint] : kHabits) {
    if (read.ends_with(up_to_token) && rest_.starts_with(after_token)) return hint;
  }
  return "";
}

void Lexer::Fail(const SourcePosition& where, std::string_view message,
                 std::string_view hint) const {
  throw InputError(file_.Report(where.line, where.column, message, hint));
}

std::string_view Lexer::Advance(std::size_t count) {
  const std::string_view passed = rest_.substr(0, count);
  for (std::size_t i = 0; i < passed.size(); ++i) {
    if (rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i).starts_with("\r\n"))) {
      ++line_;
      column_ = 1;
    } else if (StartsCharacter(rest_[i])) {
      ++column_;
    }
  }
  rest_.remove_prefix(passed.size());
  return passed;
}

// It stops at a comment that never ends, and then says so with false.
bool Lexer::SkipSpaceAndComments() {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";  // Comes with text copied from slides.
  while (true) {
    Advance(rest_.find_first_not_of(" \t\r\n\f"));
    if (rest_.starts_with(kNoBreakSpace)) {
      Advance(kNoBreakSpace.size());
    } else if (rest_.starts_with("//")) {
      Advance(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) return false;
      Advance(end + 2);
    } else {
      return true;
    }
  }
}

Token Lexer::Scan() {
  const bool comments_end = SkipSpaceAndComments();
  Token token{.line = line_, .column = column_};
  if (rest_.empty()) return token;
  const std::size_t dot = rest_.size() > 1 && rest_[0] == '.' ? 1 : 0;
  if (!comments_end) {
    Spoil(token, "this comment never ends", "close it with '*/'");
    Advance(rest_.size());
  } else if (IsDigit(rest_[dot])) {
    ScanNumber(token);
  } else if (const std::size_t length = NameLength(rest_.substr(dot)); length > 0) {
    token.text = Advance(dot + length);
    token.kind = IsKeyword(token.text) ? Token::Kind::kMark : Token::Kind::kAtom;
  } else if (StartsVariable(rest_[0])) {
    token.kind = Token::Kind::kVariable;
    token.text = Advance(WordLength(rest_));
  } else if (rest_[0] == '"' || rest_[0] == '\'') {
    ScanQuoted(token);
  } else {
    ScanMark(token);
  }
  return token;
}

void Lexer::ScanNumber(Token& token) {
  const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), token.number);
  // In `X = 1.` the dot ends the plan.
  token.text = Advance(end - rest_.begin() - (end[-1] == '.' ? 1 : 0));
  token.kind = Token::Kind::kNumber;
  if (error != std::errc()) Spoil(token, "this number is out of range", "the limit is about 1e308");
}

void Lexer::ScanQuoted(Token& token) {
  const char quote = Advance(1)[0];
  token.kind = quote == '"' ? Token::Kind::kString : Token::Kind::kAtom;
  while (!rest_.starts_with(quote)) {
    if (rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r') {
      return Spoil(token, "this quotation never ends", "close it on the line where it opens");
    }
    char c = Advance(1)[0];
    if (c == '\\' && !rest_.empty()) {
      if (const std::size_t escape = kEscapeLetters.find(rest_[0]); escape != std::string::npos) {
        c = kEscapedCharacters[escape];
        Advance(1);
      } else if (rest_[0] == '"' || rest_[0] == '\'') {
        c = Advance(1)[0];
      }
    }
    token.text += c;
  }
  Advance(1);
  if (token.kind == Token::Kind::kAtom && !NeedsQuotes(token.text))
    token.text = '\'' + token.text + '\'';
}

void Lexer::ScanMark(Token& token) {
  const auto* mark = std::ranges::find_if(kLongMarks, [&](auto m) { return rest_.starts_with(m); });
  const bool is_known =
      mark != kLongMarks.end() || kShortMarks.find(rest_[0]) != std::string_view::npos;
  token.kind = Token::Kind::kMark;
  token.text = Advance(mark != kLongMarks.end() ? mark->size() : 1);
  if (is_known) return;
  while (!rest_.empty() && !StartsCharacter(rest_[0])) Advance(1);
  Spoil(token, "this character has no meaning in AgentSpeak",
        token.text == "%"
            ? "a comment starts with '//', and a remainder is written 'mod'"
            : "is this an AgentSpeak file? Text goes in straight double quotes, as in \"hello\"");
}

}  // namespace tandem::agentspeak
