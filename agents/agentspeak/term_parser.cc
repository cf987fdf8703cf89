#include "agents/agentspeak/term_parser.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/logic/annotations.h"

namespace tandem::agentspeak {
namespace {

using Kind = Token::Kind;

Term Arithmetic(Symbol op, Term left, Term right) {
  return Term::Expression(op, std::array{std::move(left), std::move(right)});
}

std::string CountOfArguments(const Action& action) {
  const std::size_t least = action.least_arguments;
  const std::size_t most = action.most_arguments;
  if (most == Action::kAnyNumber) return fmt::format("at least {} arguments", least);
  if (least < most) return fmt::format("{} to {} arguments", least, most);
  return least == 1 ? "1 argument" : fmt::format("{} arguments", least);
}

}  // namespace

TermParser::Nesting::Nesting(TermParser& parser) : depth_(parser.depth_) {
  if (depth_ == kMaxNesting) {
    throw InputError(parser.lexer_.Report(parser.lexer_.position(),
                                          fmt::format("this nests more than {} deep", kMaxNesting),
                                          "give its parts names, with rules or subgoals"));
  }
  ++depth_;
}

std::vector<Symbol> TermParser::TakeVariables() {
  slots_.clear();
  return std::exchange(variables_, {});
}

std::optional<Symbol> TermParser::AcceptOperator(Operator first, Operator last) {
  for (const OperatorSpelling& spelling : kOperators) {
    if (first <= spelling.op && spelling.op <= last && lexer_.Accept(spelling.text)) {
      return Symbol(spelling.text);
    }
  }
  return std::nullopt;
}

Term TermParser::ParseFormula() {
  Term left = ParseConjunction();
  if (!lexer_.Accept("|")) return left;
  const Nesting nesting(*this);
  return Literal("|", left, ParseFormula());
}

Term TermParser::ParseConjunction() {
  Term left = ParseNegation();
  if (!lexer_.Accept("&")) return left;
  const Nesting nesting(*this);
  return Literal("&", left, ParseConjunction());
}

Term TermParser::ParseNegation() {
  if (!lexer_.Accept("not")) return ParseRelation();
  const Nesting nesting(*this);
  return Literal("not", ParseNegation());
}

Term TermParser::ParseRelation() {
  Term left = ParseSum();
  const auto op = AcceptOperator(Operator::kUnify, Operator::kGreaterOrEqual);
  if (!op) return left;
  return Literal(op->name(), left, ParseSum());
}

Term TermParser::ParseSum() {
  Term sum = ParseProduct();
  while (const auto op = AcceptOperator(Operator::kAdd, Operator::kSubtract)) {
    sum = Arithmetic(*op, sum, ParseProduct());
  }
  return sum;
}

Term TermParser::ParseProduct() {
  Term product = ParsePower();
  while (const auto op = AcceptOperator(Operator::kMultiply, Operator::kRemainder)) {
    product = Arithmetic(*op, product, ParsePower());
  }
  return product;
}

Term TermParser::ParsePower() {
  Term base = ParseOperand();
  const auto op = AcceptOperator(Operator::kPower, Operator::kPower);
  if (!op) return base;
  const Nesting nesting(*this);
  return Arithmetic(*op, base, ParsePower());
}

Term TermParser::ParseOperand() {
  const Nesting nesting(*this);
  switch (lexer_.next().kind) {
    case Kind::kNumber: return Term::Number(lexer_.Take().number);
    case Kind::kString: return Term::String(lexer_.Take().text);
    case Kind::kVariable: return ParseVariable();
    case Kind::kAtom: return ParseStructure();
    default: break;
  }
  if (lexer_.At("~")) return ParseStructure();
  if (lexer_.At("[")) return ParseList();
  if (lexer_.Accept("+")) return ParseOperand();
  if (lexer_.Accept("-")) {
    const Term operand = ParseOperand();
    return operand.is_number() ? Term::Number(-operand.number())
                               : Arithmetic(Symbol("-"), Term::Number(0), operand);
  }
  if (lexer_.Accept("{")) {
    const Trigger trigger = ParseTrigger();
    lexer_.Expect("}", "after the event", "braces in a term hold one event, as in { +done }");
    return ToTerm(trigger);
  }
  if (!lexer_.Accept("(")) {
    lexer_.Expected("a term", "a term is a number, a \"string\", an atom, a Variable or a [list]");
  }
  Term inner = ParseFormula();
  lexer_.Expect(")", "to close the bracket", "formulas are joined by '&' and '|'");
  return inner;
}

Term TermParser::ParseVariable() {
  const std::string name = lexer_.Take().text;
  if (lexer_.At("[") || lexer_.At("::")) {
    throw InputError(lexer_.Report(lexer_.position(),
                                   "annotations and namespaces on a variable are not supported",
                                   "write the literal out, as in goal(X)[source(S)]"));
  }
  const std::uint32_t fresh = variables_.size();
  const std::uint32_t slot = name == "_" ? fresh : slots_.try_emplace(name, fresh).first->second;
  if (slot == fresh) variables_.emplace_back(name);
  return Term::Slot(slot, variables_[slot]);
}

Term TermParser::ParseList() {
  lexer_.Take();
  std::vector<Term> items;
  if (!lexer_.At("]") && !lexer_.At("|")) {
    do {
      items.push_back(ParseConjunction());
    } while (lexer_.Accept(","));
  }
  Term tail = Term::EmptyList();
  if (lexer_.Accept("|")) {
    if (lexer_.next().kind != Kind::kVariable && !lexer_.At("[")) {
      lexer_.Expected("a variable or a list after '|'",
                      "write the rest of a list as [Head | Tail]");
    }
    tail = ParseOperand();
  }
  lexer_.Expect("]", "to close the list", "separate items with ','");
  return Term::List(items, std::move(tail));
}

std::vector<Term> TermParser::ParseArguments() {
  std::vector<Term> args;
  if (!lexer_.Accept("(") || lexer_.Accept(")")) return args;
  do {
    args.push_back(ParseFormula());
  } while (lexer_.Accept(","));
  lexer_.Expect(")", "to close the arguments", "separate arguments with ','");
  return args;
}

Term TermParser::ParseStructure() {
  const SourcePosition where = lexer_.position();
  const std::string negation = lexer_.Accept("~") ? "~" : "";
  if (lexer_.next().kind != Kind::kAtom) {
    lexer_.Expected("a literal", "a literal starts with a small letter, as in at(table)");
  }
  const Symbol functor(negation + lexer_.Take().text);
  const std::vector<Term> args = ParseArguments();
  const bool is_call = actions_ != nullptr && functor.op(0) == Operator::kBuiltin;
  if (is_call && actions_->FindFunction({functor, args.size()}) != nullptr) {
    return Term::Expression(functor, args);
  }
  Term structure =
      Term::Structure(functor, args, lexer_.At("[") ? Sorted(ParseList()) : Term::EmptyList());
  if (is_call) CheckAction(structure, where);
  return structure;
}

void TermParser::CheckAction(const Term& call, const SourcePosition& where) {
  const std::string& name = call.functor().name();
  const Action* action = actions_->Find(call.functor());
  if (action != nullptr && action->Takes(call.arity())) return CheckName(*action, call, where);
  if (action == nullptr && std::ranges::count(actions_->Names(), name) == 0) {
    return ReportUnknownAction(name, where);
  }
  errors_.push_back(lexer_.Report(
      where,
      action == nullptr
          ? fmt::format("{} does not take {} arguments", name, call.arity())
          : fmt::format("{} takes {}, not {}", name, CountOfArguments(*action), call.arity()),
      "docs/agentspeak.md lists each action with its arguments"));
}

void TermParser::CheckName(const Action& action, const Term& call, const SourcePosition& where) {
  const std::vector<std::string>& known = action.known_names;
  if (known.empty() || call.arity() == 0 || !call[0].is_atom()) return;
  const std::string name = ToText(call[0]);
  if (std::ranges::count(known, name) > 0) return;
  errors_.push_back(
      lexer_.Report(where, fmt::format("{} knows nothing called '{}'", call.functor().name(), name),
                    Suggest(name, known)));
}

void TermParser::ReportUnknownAction(const std::string& name, const SourcePosition& where) {
  const bool dotted = name.find('.') != std::string::npos;
  std::string hint =
      actions_ != nullptr ? DidYouMean(dotted ? name : '.' + name, actions_->Names()) : "";
  if (hint.empty()) {
    hint = dotted
               ? "docs/agentspeak.md lists the actions"
               : fmt::format("write !{0} for a goal, ?{0} for a test or +{0} for a belief", name);
  }
  errors_.push_back(lexer_.Report(where, fmt::format("unknown action '{}'", name), hint));
}

Term TermParser::ParseLiteral(bool variable_allowed) {
  if (variable_allowed && lexer_.next().kind == Kind::kVariable) return ParseVariable();
  const SourcePosition where = lexer_.position();
  Term literal = ParseStructure();
  if (literal.op() == Operator::kBuiltin) {
    throw InputError(lexer_.Report(where, "an action cannot be a belief or a goal",
                                   "call it as a step of a plan, with nothing in front"));
  }
  return literal;
}

Term TermParser::ParseLabel() {
  return lexer_.At("[") ? Term::Structure(Symbol("plan"), {}, Sorted(ParseList()))
                        : ParseLiteral(false);
}

Trigger TermParser::ParseTrigger() {
  if (!lexer_.At("+") && !lexer_.At("-")) {
    lexer_.Expected("an event", "an event is +belief, -belief, +!goal, -!goal or +?goal");
  }
  std::string prefix = lexer_.Take().text;
  if (lexer_.At("!") || lexer_.At("?")) prefix += lexer_.Take().text;
  return {*TriggerKindOf(prefix), ParseLiteral(false)};
}

}  // namespace tandem::agentspeak
