// FIPA SL0, with the variables that queries and subscriptions need from the full language.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "agents/fipa/date.h"
#include "agents/fipa/expression.h"
#include "agents/fipa/languages.h"
#include "agents/logic/annotations.h"
#include "agents/logic/collection.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {
namespace {

// JADE may end a number with the letter of its Java type.
std::optional<double> NumberIn(std::string_view word) {
  const double sign = word.starts_with('-') ? -1 : 1;
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  if (word.find_first_of("0123456789.") != 0) return std::nullopt;
  const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
  if (is_hex) {
    word.remove_prefix(2);
  } else if (word.ends_with('L') || word.ends_with('F')) {
    word.remove_suffix(1);
  }
  double number = 0;
  const auto [end, error] =
      std::from_chars(word.data(), word.data() + word.size(), number,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  if (error != std::errc() || end != word.data() + word.size() || !std::isfinite(number)) {
    return std::nullopt;
  }
  return sign * number;
}

// FIPA's frames that need no slot. With none, each is an atom, but must not be written as a word.
bool MayBeEmptyFrame(std::string_view name) {
  return name == "df-agent-description" || name == "ams-agent-description" ||
         name == "service-description" || name == "search-constraints";
}

class SlReader {
 public:
  Term Read(const Expression& expression) {
    if (expression.is_list()) return ReadList(expression);
    if (expression.kind == Expression::Kind::kString) return Term::String(expression.text);
    if (expression.is_key()) expression.Reject("expected a value, not " + expression.text);
    return ReadWord(expression.text);
  }

 private:
  Term ReadWord(const std::string& word) {
    if (word.starts_with('?')) {
      Term& variable = variables_[word];
      return variable ? variable : variable = Term::Variable("X");
    }
    if (const std::optional<double> number = NumberIn(word)) return Term::Number(*number);
    if (const std::optional<Date> date = ReadDate(word)) {
      return Literal("date-time", static_cast<double>(date->time_since_epoch().count()));
    }
    if (const auto time = ReadRelativeTime(word)) {
      return Literal("relative-time", static_cast<double>(time->count()));
    }
    return Term::Atom(word);
  }

  Term ReadList(const Expression& list) {
    const std::vector<Expression>& items = list.items;
    if (items.empty() || items[0].is_list()) list.Reject("expected a name after this '('");
    std::vector<Term> arguments;
    std::vector<Term> slots;
    for (std::size_t i = 1; i < items.size(); ++i) {
      const Expression& item = items[i];
      if (!item.is_key()) {
        arguments.push_back(Read(item));
      } else if (++i < items.size()) {
        slots.push_back(Literal(item.text.substr(1), Read(items[i])));
      } else {
        item.Reject(item.text + " has no value");
      }
    }
    if (list.StartsWith("sequence")) return Term::List(arguments);
    if (list.StartsWith("set")) return Literal("set", arguments);
    return Term::Structure(Symbol(items[0].text), arguments, SetOf(std::move(slots)));
  }

  std::map<std::string, Term> variables_;
};

class SlWriter {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }

  void WriteAll(std::span<const Term> terms) {
    for (const Term& term : terms) {
      text_ += ' ';
      Write(term);
    }
  }

 private:
  void Write(const Term& term) {
    if (term.is_number()) {
      text_ += WriteNumber(term.number());
    } else if (term.is_string()) {
      text_ += Quoted(term.string());
    } else if (term.is_variable()) {
      const std::size_t number =
          variables_.try_emplace(term.identity(), variables_.size()).first->second;
      text_ += "?x" + std::to_string(number);
    } else if (term.is_list() && OpenTail(term).is_empty_list()) {
      WriteAggregate("sequence", ToVector(term));
    } else if (term.is_collection() && term.collection().kind() == Collection::Kind::kSet) {
      WriteAggregate("set", term.collection().Contents());
    } else if (term.is_literal()) {
      WriteLiteral(term);
    } else {
      CannotWrite("SL", term);
    }
  }

  void WriteAggregate(std::string_view kind, const std::vector<Term>& members) {
    text_.append("(").append(kind);
    WriteAll(members);
    text_ += ')';
  }

  void WriteLiteral(const Term& literal) {
    constexpr double kMostMilliseconds = 1e15;
    if (literal.is_atom() && !MayBeEmptyFrame(literal.functor().name())) {
      text_ += WordOrQuoted(literal.functor().name());
      return;
    }
    if (IsLiteral(literal, "set", 1) && literal[0].is_list())
      return WriteAggregate("set", MembersOf(literal));
    const bool is_date = IsLiteral(literal, "date-time", 1);
    if ((is_date || IsLiteral(literal, "relative-time", 1)) && literal[0].is_number() &&
        std::abs(literal[0].number()) < kMostMilliseconds) {
      const std::chrono::milliseconds time(std::llround(literal[0].number()));
      text_ += is_date ? WriteDate(Date(time)) : WriteRelativeTime(time);
      return;
    }
    WriteFunction(literal);
  }

  void WriteFunction(const Term& literal) {
    text_ += '(' + WordOrQuoted(literal.functor().name());
    if (IsLiteral(literal, "action", 2) && literal[1].is_atom()) {
      // An act is a function, even with no arguments.
      WriteAll(literal.args().first(1));
      text_ += ' ';
      WriteFunction(literal[1]);
    } else {
      WriteAll(literal.args());
    }
    for (const auto& [name, value] : SlotsToWrite(literal)) {
      if (WordOrQuoted(name) != name) CannotWrite("SL", literal);
      text_ += " :" + name;
      WriteAll({&value, 1});
    }
    text_ += ')';
  }

  std::string text_;
  std::map<const void*, std::size_t> variables_;
};

}  // namespace

std::vector<Term> ReadSl(std::string_view text) {
  const std::size_t size = text.size();
  const Expression content = TakeExpression(text);
  if (!content.is_list()) content.Reject("expected '('");
  if (!text.empty()) Expression{.offset = size - text.size()}.Reject("expected nothing more");
  SlReader reader;
  std::vector<Term> expressions;
  for (const Expression& item : content.items) expressions.push_back(reader.Read(item));
  return expressions;
}

std::string WriteSl(std::span<const Term> expressions) {
  SlWriter writer;
  writer.WriteAll(expressions);
  return '(' + writer.text().substr(1) + ')';
}

}  // namespace tandem::fipa
