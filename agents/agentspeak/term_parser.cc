#include "agents/agentspeak/term_parser.h"

#include <algorithm>

#include "agents/agentspeak/plan_parser.h"
#include "agents/logic/annotations.h"
#include "agents/logic/listeners.h"
#include "agents/logic/open_literal.h"

namespace tandem::agentspeak {
namespace {

Term Arithmetic(Symbol op, Term left, Term right) {
  return Term::Expression(op, std::array{std::move(left), std::move(right)});
}

Term Formula(Symbol op, Term left, Term right) {
  return Term::Structure(op, std::array{std::move(left), std::move(right)});
}

// These mean the same in every module.
bool IsInEveryNamespace(Symbol name, std::size_t arity) {
  constexpr auto kAtoms = std::to_array<std::string_view>(
      {"atomic", "breakpoint", "all_unifs", "default", "self", "percept", "tell", "untell",
       "achieve", "unachieve", "askOne", "askAll", "askHow", "tellHow", "untellHow"});
  if (name.op(arity) != Operator::kNone) return true;
  return arity == 0 ? std::ranges::count(kAtoms, name.name()) > 0
                    : arity == 1 && name == "source"_sym;
}

// In Jason, `.print` is short for the class `jason.stdlib.print`.
Symbol NameOf(std::string_view written) {
  constexpr std::string_view kPackage = "jason.stdlib.";
  return Symbol(written.starts_with(kPackage) ? written.substr(kPackage.size() - 1) : written);
}

Cleanup SetForNow(bool& flag, bool value) {
  return Cleanup([&flag, before = std::exchange(flag, value)] { flag = before; });
}

}  // namespace

TermParser::Nesting::Nesting(TermParser& parser) : depth_(parser.depth_) {
  if (depth_ == kMaxNesting) {
    parser.lexer_.Fail(parser.lexer_.position(),
                       "this nests more than " + std::to_string(kMaxNesting) + " deep",
                       "give its parts names, with rules or subgoals");
  }
  ++depth_;
}

std::optional<Symbol> TermParser::AcceptOperator(Operator first, Operator last) {
  if (!lexer_.At(Token::Kind::kMark)) return std::nullopt;
  for (const OperatorSpelling& spelling : kOperators) {
    if (spelling.op < first || spelling.op > last || !lexer_.At(spelling.text)) continue;
    // `+!` is the next plan, after a '.' that is missing.
    if (last == Operator::kSubtract && lexer_.Before({"!", "?"})) break;
    lexer_.Take();
    return Symbol(spelling.text);
  }
  return std::nullopt;
}

std::string TermParser::Resolve(const std::string& space) const {
  if (space == "this_ns") return spaces_.own;
  const auto local = spaces_.local.find(space);
  return local != spaces_.local.end() ? local->second : space;
}

bool TermParser::has_implicit_space() const {
  return !in_argument_ && spaces_.current != Symbol::kDefaultSpace;
}

// For the variables that stand for literals. Names have been given the namespace as they were read.
Term TermParser::WithImplicitSpace(const Term& formula) const {
  if (!has_implicit_space()) return formula;
  if (formula.op() >= Operator::kNot && formula.op() <= Operator::kOr) {
    return formula.Rebuilt([this](const Term& part) { return WithImplicitSpace(part); },
                           formula.annotations());
  }
  if (!formula.is_slot() && !formula.is_open_literal()) return formula;
  OpenLiteral open = OpenLiteral::Of(formula);
  if (open.space.is_list()) open.space = Term::Atom(spaces_.current);
  return open.Whole();
}

Term TermParser::WithoutImplicitSpace(const Term& operand) const {
  if (!has_implicit_space() || !operand.is_literal() ||
      operand.functor().space() != spaces_.current) {
    return operand;
  }
  return Term::Structure(operand.functor().In(Symbol::kDefaultSpace), operand.args(),
                         operand.annotations());
}

Term TermParser::ParseFormula(Term first) {
  first_operand_ = std::move(first);
  return WithImplicitSpace(ParseDisjunction());
}

Term TermParser::ParseArgument() {
  const Cleanup restore = SetForNow(in_argument_, true);
  return ParseDisjunction();
}

Term TermParser::ParseDisjunction() {
  Term left = ParseConjunction();
  if (!lexer_.Accept("|")) return left;
  const Nesting nesting(*this);
  return Formula("|"_sym, left, ParseDisjunction());
}

Term TermParser::ParseConjunction() {
  Term left = ParseNegation();
  if (!lexer_.Accept("&")) return left;
  const Nesting nesting(*this);
  return Formula("&"_sym, left, ParseConjunction());
}

Term TermParser::ParseNegation() {
  if (first_operand_ || !lexer_.Accept("not")) return ParseRelation();
  const Nesting nesting(*this);
  return Literal("not", ParseNegation());
}

Term TermParser::ParseRelation() {
  Term left = ParseSum();
  const auto op = AcceptOperator(Operator::kUnify, Operator::kGreaterOrEqual);
  if (!op) return left;
  return Formula(*op, WithoutImplicitSpace(left), WithoutImplicitSpace(ParseSum()));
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
  if (first_operand_) return std::exchange(first_operand_, {});
  const Nesting nesting(*this);
  if (lexer_.At(Token::Kind::kNumber)) return Term::Number(lexer_.Take().number);
  if (lexer_.At(Token::Kind::kString)) return Term::String(lexer_.Take().text);
  if (lexer_.At(Token::Kind::kVariable) || lexer_.At(Token::Kind::kAtom) || lexer_.At("~") ||
      lexer_.At("::")) {
    return ParseName();
  }
  if (lexer_.At("[")) return ParseList();
  if (lexer_.At("{")) return ParseCodeTerm(*this);
  if (lexer_.Accept("+")) return ParseOperand();
  if (lexer_.Accept("-")) {
    const Term operand = ParseOperand();
    return operand.is_number() ? Term::Number(-operand.number())
                               : Term::Expression("(-)"_sym, {&operand, 1});
  }
  if (!lexer_.Accept("(")) {
    lexer_.Expected("a term", "a term is a number, a \"string\", an atom, a Variable or a [list]");
  }
  Term inner = ParseDisjunction();
  lexer_.Expect(")", "to close the bracket", "formulas are joined by '&' and '|'");
  return inner;
}

// `space::~name(arguments)[annotations]`, where a variable may be the space or the name.
Term TermParser::ParseName() {
  const Term space = ParseSpace();
  const bool negated = lexer_.Accept("~");
  if (!lexer_.At(Token::Kind::kVariable)) return ParseStructure(space, negated);
  const Term variable = ParseVariable();
  return OpenLiteral{space, negated, variable, ParseAnnotations()}.Whole();
}

// `[]` if none is written.
Term TermParser::ParseSpace() {
  if (lexer_.Accept("::")) return Term::Atom(spaces_.own);
  if ((!lexer_.At(Token::Kind::kAtom) && !lexer_.At(Token::Kind::kVariable)) ||
      !lexer_.Before({"::"})) {
    return Term::EmptyList();
  }
  Term space =
      lexer_.At(Token::Kind::kAtom) ? Term::Atom(Resolve(lexer_.Take().text)) : ParseVariable();
  lexer_.Take();
  return space;
}

Term TermParser::ParseStructure(const Term& space, bool negated) {
  const SourcePosition where = lexer_.position();
  if (!lexer_.At(Token::Kind::kAtom)) {
    lexer_.Expected("a literal", "a literal starts with a small letter, as in at(table)");
  }
  const bool names_own_space = lexer_.AtWord("this_ns");
  Symbol functor = NameOf(lexer_.Take().text);
  std::vector<Term> args = ParseArguments();
  const Term annotations = ParseAnnotations();
  if (names_own_space && args.empty() && space.is_list()) return Term::Atom(spaces_.own);

  if (functor.op(0) == Operator::kBuiltin) {
    if (negated) lexer_.Fail(where, "an action cannot be negated", "write 'not' in front of it");
    if (functions_ != nullptr && functions_->FindFunction({functor, args.size()}) != nullptr) {
      return Term::Expression(functor, args);
    }
    if (functor == ".include"_sym && args.size() == 1 && has_implicit_space()) {
      args.push_back(Term::Atom(spaces_.current));
    }
    Term call = Term::Structure(functor, args, annotations);
    // A dotted atom among arguments is more likely to be data, such as the name of a class.
    if (!in_argument_ || functor.name().starts_with('.')) calls_.push_back({call, where});
    return call;
  }
  if (functions_ != nullptr && space.is_list() && !negated &&
      functions_->FindFunction({functor, args.size()}) != nullptr) {
    return Term::Expression(functor, args);
  }
  if (negated) functor = functor.Negated(true);
  if (space.is_list() && has_implicit_space() && !IsInEveryNamespace(functor, args.size())) {
    functor = functor.In(spaces_.current);
  }
  return OpenLiteral{.space = space, .inner = Term::Structure(functor, args, annotations)}.Whole();
}

Term TermParser::ParseVariable() {
  const SourcePosition where = lexer_.position();
  const std::string name = lexer_.Take().text;
  std::vector<VariableSyntax>& variables = scope_.variables;
  const std::uint32_t fresh = variables.size();
  const std::uint32_t slot =
      name == "_" ? fresh : scope_.slots.try_emplace(name, fresh).first->second;
  if (slot == fresh) {
    variables.push_back({Symbol(name), where});
  } else {
    ++variables[slot].uses;
  }
  return Term::Slot(slot, variables[slot].name);
}

Term TermParser::ParseList() {
  const Cleanup restore = SetForNow(in_argument_, true);
  lexer_.Take();
  std::vector<Term> items;
  if (!lexer_.At("]") && !lexer_.At("|")) {
    do {
      items.push_back(ParseConjunction());
    } while (lexer_.Accept(","));
  }
  Term tail = Term::EmptyList();
  if (lexer_.Accept("|")) {
    if (!lexer_.At(Token::Kind::kVariable) && !lexer_.At("[")) {
      lexer_.Expected("a variable or a list after '|'",
                      "write the rest of a list as [Head | Tail]");
    }
    tail = lexer_.At("[") ? ParseOperand() : ParseVariable();
  }
  lexer_.Expect("]", "to close the list", "separate items with ','");
  return Term::List(items, std::move(tail));
}

Term TermParser::ParseAnnotations() {
  return lexer_.At("[") ? Sorted(ParseList()) : Term::EmptyList();
}

std::vector<Term> TermParser::ParseArguments() {
  std::vector<Term> args;
  if (!lexer_.Accept("(") || lexer_.Accept(")")) return args;
  do {
    args.push_back(ParseArgument());
  } while (lexer_.Accept(","));
  lexer_.Expect(")", "to close the arguments", "separate arguments with ','");
  return args;
}

Term TermParser::ParseLiteral(bool variable_allowed) {
  const Nesting nesting(*this);
  const SourcePosition where = lexer_.position();
  Term literal = ParseName();
  if (literal.op() == Operator::kBuiltin) {
    lexer_.Fail(where, "an action cannot be a belief or a goal",
                "call it as a step of a plan, with nothing in front");
  }
  if (literal.is_expression() && !literal.is_open_literal()) {
    literal = Term::Structure(literal.functor(), literal.args());  // It has a function's name.
  }
  if (!literal.is_literal() && !variable_allowed) {
    lexer_.Fail(where, "a variable cannot be a belief or an initial goal",
                "a literal starts with a small letter, as in at(table)");
  }
  return WithImplicitSpace(literal);
}

Term TermParser::ParseLabel() {
  if (lexer_.At("[")) return Term::Structure("undefined"_sym, {}, ParseAnnotations());
  return ParseLiteral(/*variable_allowed=*/true);
}

Trigger TermParser::ParseTrigger() {
  if (!lexer_.At("+") && !lexer_.At("-") && !lexer_.At("^")) {
    lexer_.Expected("an event", "an event is +belief, -belief, +!goal, -!goal, +?goal or ^!goal");
  }
  std::string prefix = lexer_.Take().text;
  if (lexer_.At("!") || lexer_.At("?")) prefix += lexer_.Take().text;
  return {*TriggerKindOf(prefix), ParseLiteral(/*variable_allowed=*/true)};
}

}  // namespace tandem::agentspeak
