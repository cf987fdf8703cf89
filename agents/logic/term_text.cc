// Terms as AgentSpeak text.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <ostream>

#include "agents/logic/code_terms.h"
#include "agents/logic/collection.h"
#include "agents/logic/names.h"
#include "agents/logic/open_literal.h"

namespace tandem {
namespace {

using Kind = Term::Kind;

std::string Shortest(double value, std::chars_format format) {
  std::array<char, 32> digits{};
#ifdef __NEWLIB__
  // The tables of `to_chars` would take 105 kB of a microcontroller's flash.
  const char* pattern = format == std::chars_format::fixed ? "%.*f" : "%.*e";
  for (int places = 0; std::strtod(digits.data(), nullptr) != value; ++places)
    std::snprintf(digits.data(), digits.size(), pattern, places, value);
  return digits.data();
#else
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format).ptr};
#endif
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

// What a plan's body writes as a block.
bool TakesBlocks(Symbol action) {
  return action == ".if_then_else"_sym || action == ".loop"_sym || action == ".foreach"_sym ||
         action == ".fork"_sym;
}

class Writer {
 public:
  enum class Style : bool { kToReadBack, kAsJasonPrints };

  explicit Writer(Style style, std::size_t most = std::string::npos)
      : exact_(style == Style::kToReadBack), most_(most) {}

  std::string operator()(const Term& term) && {
    if (!exact_ && term.is_without_braces()) {
      WriteCode(term);
    } else {
      Write(term);
    }
    return std::move(text_);
  }

 private:
  void Write(const Term& term) {
    if (text_.size() > most_) return;
    ++depth_;
    switch (term.kind()) {
      case Kind::kNone: text_ += '_'; break;
      case Kind::kNumber: text_ += NumberText(term.number()); break;
      case Kind::kString: WriteQuoted(term.string(), '"'); break;
      case Kind::kSlot: text_ += term.functor().name(); break;
      case Kind::kVariable: WriteVariable(term); break;
      case Kind::kEmptyList:
      case Kind::kList: WriteList(term); break;
      case Kind::kCollection: WriteCollection(term.collection()); break;
      case Kind::kAtom:
      case Kind::kStructure:
      case Kind::kExpression: WriteCompound(term); break;
    }
    --depth_;
  }

  void Write(std::string_view before, const Term& term, std::string_view after = "") {
    text_ += before;
    Write(term);
    text_ += after;
  }

  void WriteQuoted(std::string_view text, char quote) {
    text_ += quote;
    for (const char c : text) {
      const std::size_t escape = exact_ ? kEscapedCharacters.find(c) : std::string_view::npos;
      if ((exact_ && c == quote) || escape != std::string_view::npos) text_ += '\\';
      text_ += escape == std::string_view::npos ? c : kEscapeLetters[escape];
    }
    text_ += quote;
  }

  // Two variables can have one name, as when each comes from another use of one plan.
  void WriteVariable(const Term& variable) {
    const std::string& name = variable.functor().name();
    text_ += name;
    if (!exact_ || name == "_") return;
    std::map<const void*, std::size_t>& namesakes = variables_[name];
    const std::size_t number =
        namesakes.try_emplace(variable.identity(), namesakes.size() + 1).first->second;
    if (number > 1) text_ += "__" + std::to_string(number);
  }

  void WriteList(const Term& list) {
    text_ += '[';
    const Term* cell = &list;
    for (; cell->is_cons() && text_.size() <= most_; cell = &cell->tail()) {
      if (cell != &list) text_ += ',';
      Write(cell->head());
    }
    if (!cell->is_empty_list()) Write("|", *cell);
    text_ += ']';
  }

  void WriteCollection(const Collection& collection) {
    if (most_ == std::string::npos) Term::CheckDepth(depth_);
    text_ += collection.is_queue() ? '[' : '{';
    std::string_view separator;
    for (const auto& entry : collection.entries()) {
      if (text_.size() > most_ || depth_ > Term::kMaxDepth) break;
      Write(std::exchange(separator, collection.is_queue() ? ", " : ","), collection.ItemOf(entry));
      if (collection.kind() == Collection::Kind::kMap) Write("->", entry.second);
    }
    text_ += collection.is_queue() ? ']' : '}';
  }

  void WriteCompound(const Term& term) {
    const Operator op = term.op();
    const bool is_sum = IsArithmetic(op) && term.is_expression();
    if (term.is_open_literal()) return WriteOpenLiteral(OpenLiteral::Of(term));
    if (!term.annotations().is_empty_list() && op != Operator::kPlan) return WriteStructure(term);
    if (op == Operator::kNot) return Write("not (", term[0], ")");
    if (op == Operator::kNegate && is_sum) return Write("(-", term[0], ")");
    if (IsInfix(op) && IsArithmetic(op) == is_sum) return WriteInfix(term);
    if (!IsCode(op)) return WriteStructure(term);
    text_ += op == Operator::kNoSteps ? "{" : "{ ";
    WriteCode(term);
    text_ += " }";
  }

  void WriteInfix(const Term& term) {
    const std::string& name = term.functor().name();
    const bool spaced = !IsArithmetic(term.op()) || WordLength(name) > 0;
    for (const Term& operand : term.args()) {
      text_ += &operand == &term[0] ? "(" : spaced ? ' ' + name + ' ' : name;
      const bool binds_looser = operand.op() == Operator::kNot && term.op() > Operator::kOr;
      Write(binds_looser ? "(" : "", operand, binds_looser ? ")" : "");
    }
    text_ += ')';
  }

  void WriteOpenLiteral(const OpenLiteral& open) {
    if (!open.space.is_list()) Write("", open.space, "::");
    Write(open.negated ? "~" : "", open.inner);
    if (!open.annotations.is_empty_list()) WriteList(open.annotations);
  }

  void WriteStructure(const Term& term) {
    const std::string& name = term.functor().name();
    if (NeedsQuotes(name) && !KeepsItsQuotes(name) && (exact_ || !term.functor().has_space())) {
      WriteQuoted(name, '\'');
    } else {
      text_ += name;
    }
    const bool bare = !exact_ && TakesBlocks(term.functor());
    for (const Term& arg : term.args()) {
      text_ += &arg == &term[0] ? '(' : ',';
      bare ? WriteCode(arg) : Write(arg);
    }
    if (term.arity() > 0) text_ += ')';
    if (!term.annotations().is_empty_list()) WriteList(term.annotations());
  }

  // What goes between the braces.
  void WriteCode(const Term& code) {
    if (code.op() == Operator::kPlan) return WritePlan(PlanTerm::Of(code));
    if (code.op() == Operator::kRule) {
      Write(code[0]);
      return Write(" :- ", code[1]);
    }
    std::string_view separator;
    for (const Term& step : StepsOf(code)) {
      text_ += std::exchange(separator, "; ");
      step.op() == Operator::kStep ? Write(StepPrefix(step), step[0]) : Write(step);
    }
  }

  void WritePlan(const PlanTerm& plan) {
    if (plan.label) Write("@", plan.label, " ");
    WriteCode(plan.trigger);
    // An event alone would not read back as a plan.
    if (plan.context || (exact_ && !plan.label && !plan.body && !plan.goal_condition)) {
      Write(" : ", plan.context ? plan.context : Term::Atom("true"_sym));
    }
    if (plan.goal_condition) Write(" <: ", plan.goal_condition);
    if (plan.body) {
      text_ += " <- ";
      WriteCode(plan.body);
    }
    if (!plan.subplans) return;
    text_ += ". {";
    for (const Term& subplan : plan.subplans.items()) {
      text_ += ' ';
      WriteCode(subplan);
      if (subplan.op() != Operator::kPlan || !PlanTerm::Of(subplan).subplans) text_ += '.';
    }
    text_ += " }";
  }

  bool exact_;
  std::size_t most_;
  std::uint32_t depth_ = 0;
  std::map<std::string_view, std::map<const void*, std::size_t>> variables_;
  std::string text_;
};

}  // namespace

std::string ToString(const Term& term) { return Writer(Writer::Style::kToReadBack)(term); }

std::string Abbreviate(const Term& term, std::size_t most) {
  return Shorten(Writer(Writer::Style::kToReadBack, most)(term), most);
}

std::string ToText(const Term& term) {
  if (term.is_string()) return std::string(term.string());
  if (!term.is_atom() || IsCode(term.op())) return Writer(Writer::Style::kAsJasonPrints)(term);
  const std::string& name = term.functor().name();
  return KeepsItsQuotes(name) ? name.substr(1, name.size() - 2) : name;
}

std::string Printed(const Term& term) {
  return term.is_string() ? ToText(term) : Writer(Writer::Style::kAsJasonPrints)(term);
}

std::ostream& operator<<(std::ostream& stream, const Term& term) {
  return stream << ToString(term);
}

}  // namespace tandem
