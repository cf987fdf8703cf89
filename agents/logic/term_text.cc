// Terms as AgentSpeak text.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include "agents/logic/names.h"
#include "agents/logic/term.h"

namespace tandem {
namespace {

using Kind = Term::Kind;

std::string Shortest(double value, std::chars_format format) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format).ptr};
}

// As Java prints a long or a double, because that is what Jason's users see.
std::string NumberText(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const double size = std::abs(value);
  if (value == std::trunc(value) && size < 0x1p63) {
    return std::to_string(static_cast<long long>(value));
  }
  if (size >= 1e-3 && size < 1e7) return Shortest(value, std::chars_format::fixed);
  const std::string text = Shortest(value, std::chars_format::scientific);
  const std::string mantissa = text.substr(0, text.find('e'));
  const int exponent = std::stoi(text.substr(mantissa.size() + 1));
  return mantissa + (mantissa.find('.') == std::string::npos ? ".0E" : "E") +
         std::to_string(exponent);
}

class Writer {
 public:
  explicit Writer(std::size_t most = std::string::npos) : most_(most) {}

  void Write(const Term& term) {
    if (text_.size() > most_) return;
    switch (term.kind()) {
      case Kind::kNone: text_ += '_'; break;
      case Kind::kNumber: text_ += NumberText(term.number()); break;
      case Kind::kString: WriteQuoted(term.string(), '"'); break;
      case Kind::kSlot:
      case Kind::kVariable: text_ += term.functor().name(); break;
      case Kind::kEmptyList:
      case Kind::kList: WriteList(term); break;
      case Kind::kAtom:
      case Kind::kStructure:
      case Kind::kExpression: WriteStructure(term); break;
    }
  }

  std::string Take() { return std::move(text_); }

 private:
  void WriteQuoted(std::string_view text, char quote) {
    text_ += quote;
    for (const char c : text) {
      const std::size_t escape = kEscapedCharacters.find(c);
      if (c == quote || escape != std::string_view::npos) text_ += '\\';
      text_ += escape == std::string_view::npos ? c : kEscapeLetters[escape];
    }
    text_ += quote;
  }

  void WriteList(const Term& list) {
    text_ += '[';
    const Term* cell = &list;
    for (; cell->is_cons() && text_.size() <= most_; cell = &cell->tail()) {
      if (cell != &list) text_ += ',';
      Write(cell->head());
    }
    if (cell->kind() != Kind::kEmptyList) {
      text_ += '|';
      Write(*cell);
    }
    text_ += ']';
  }

  void WriteStructure(const Term& term) {
    const std::string& name = term.functor().name();
    const bool annotated = term.annotations().kind() != Kind::kEmptyList;
    if (IsInfix(term.op()) && !annotated) {
      text_ += '(';
      Write(term[0]);
      text_ += ' ' + name + ' ';
      Write(term[1]);
      text_ += ')';
      return;
    }
    if (term.op() == Operator::kNot && !annotated) {
      text_ += "not ";
    } else if (NeedsQuotes(name)) {
      WriteQuoted(name, '\'');
    } else {
      text_ += name;
    }
    for (const Term& arg : term.args()) {
      text_ += &arg == &term[0] ? '(' : ',';
      Write(arg);
    }
    if (term.arity() > 0) text_ += ')';
    if (annotated) WriteList(term.annotations());
  }

  static bool NeedsQuotes(std::string_view name) {
    if (name.starts_with('~') || name.starts_with('.')) name.remove_prefix(1);
    return name.empty() || NameLength(name) < name.size() || IsKeyword(name);
  }

  std::size_t most_;
  std::string text_;
};

}  // namespace

std::string ToString(const Term& term) {
  Writer writer;
  writer.Write(term);
  return writer.Take();
}

std::string Abbreviate(const Term& term, std::size_t most) {
  Writer writer(most);
  writer.Write(term);
  std::string text = writer.Take();
  if (text.size() <= most) return text;
  while (most > 0 && !StartsCharacter(text[most])) --most;
  return text.erase(most) + "...";
}

std::string ToText(const Term& term) {
  if (term.is_string()) return std::string(term.string());
  return term.is_atom() ? term.functor().name() : ToString(term);
}

std::ostream& operator<<(std::ostream& stream, const Term& term) {
  return stream << ToString(term);
}

}  // namespace tandem
