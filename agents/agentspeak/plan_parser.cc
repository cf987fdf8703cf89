#include "agents/agentspeak/plan_parser.h"

#include <algorithm>

#include "agents/agentspeak/plan_terms.h"
#include "agents/logic/code_terms.h"

namespace tandem::agentspeak {
namespace {

bool IsLoneStep(const Block& block, std::string_view prefix) {
  return block.size() == 1 && block[0].kind == Statement::Kind::kStep && block[0].prefix == prefix;
}

class BodyParser {
 public:
  explicit BodyParser(TermParser& terms) : terms_(terms), lexer_(terms.lexer()) {}

  // A block needs no ';' after it, and the last statement may have one.
  Block ParseStatements() {
    const TermParser::Nesting nesting(terms_);
    Block block;
    while (true) {
      const bool has_braces = lexer_.At("if") || lexer_.At("while") || lexer_.At("for");
      if (has_braces) {
        block.push_back(lexer_.At("if") ? ParseIf() : ParseLoop());
      } else {
        std::ranges::move(ParseBranches(Statement::Kind::kAny), std::back_inserter(block));
      }
      const bool goes_on = lexer_.Accept(";") || has_braces;
      if (!goes_on || lexer_.At(".") || lexer_.At("}") || lexer_.At(")")) return block;
      if (StartsNextPlan()) return block;
    }
  }

  void ExpectEnd(std::string_view closer) const {
    if (lexer_.At(closer)) return;
    lexer_.Expected("';' or '" + std::string(closer) + "' after this step",
                    lexer_.At(",")
                        ? "separate the steps of a plan with ';', not ','"
                        : "separate the steps of a plan with ';' and end the plan with '.'");
  }

 private:
  [[nodiscard]] bool StartsNextPlan() const {
    return lexer_.At("@") || lexer_.At(Token::Kind::kEnd) ||
           ((lexer_.At("+") || lexer_.At("-")) && lexer_.Before({"!", "?"}));
  }

  Block ParseBlock() {
    lexer_.Expect("{", "to open the block", "even a single step goes in braces");
    Block block = lexer_.At("}") ? Block() : ParseStatements();
    ExpectEnd("}");
    lexer_.Take();
    return block;
  }

  // Reads `keyword (formula) { ... }`.
  Statement ParseGuarded(Statement::Kind kind) {
    Statement statement{.kind = kind, .position = lexer_.position()};
    lexer_.Take();
    lexer_.Expect("(", "before the condition", "write it as in: if (X > 0) { ... }");
    statement.formula = terms_.ParseFormula();
    lexer_.Expect(")", "after the condition", "formulas are joined by '&' and '|'");
    statement.parts = ParseBlock();
    return statement;
  }

  Statement ParseIf() {
    Statement statement{.kind = Statement::Kind::kIf, .position = lexer_.position()};
    do {
      statement.parts.push_back(ParseGuarded(Statement::Kind::kCase));
    } while (lexer_.At("elif"));
    const SourcePosition where = lexer_.position();
    if (!lexer_.Accept("else")) return statement;
    if (lexer_.At("if")) lexer_.Fail(where, "'else' takes a block", "write 'elif' for 'else if'");
    statement.parts.push_back({Statement::Kind::kCase, "", {}, where, ParseBlock()});
    return statement;
  }

  Statement ParseLoop() {
    return ParseGuarded(lexer_.At("for") ? Statement::Kind::kFor : Statement::Kind::kWhile);
  }

  // `|&|` binds tighter than `|||`.
  Block ParseBranches(Statement::Kind kind) {
    Statement fork{.kind = kind, .position = lexer_.position()};
    do {
      fork.parts.push_back(
          {Statement::Kind::kCase,
           "",
           {},
           fork.position,
           kind == Statement::Kind::kAny ? ParseBranches(Statement::Kind::kAll) : ParseStep()});
    } while (lexer_.Accept(kind == Statement::Kind::kAny ? "|||" : "|&|"));
    if (fork.parts.size() == 1) return std::move(fork.parts[0].parts);
    Block block;
    block.push_back(std::move(fork));
    return block;
  }

  Block ParseStep() {
    const SourcePosition where = lexer_.position();
    if (lexer_.At("(") && !StartsArithmetic()) {
      lexer_.Take();
      Block inside = ParseStatements();
      ExpectEnd(")");
      lexer_.Take();
      if (!IsLoneStep(inside, "")) return inside;
      return {Step("", terms_.ParseFormula(inside[0].formula), where)};
    }
    const std::string_view prefix = ParsePrefix();
    if (prefix.starts_with('!')) return {Step(prefix, terms_.ParseLiteral(true), where)};
    const bool takes_literal =
        !prefix.empty() && prefix != "?" && !lexer_.At("{") && !lexer_.At("(");
    return {Step(prefix, takes_literal ? terms_.ParseLiteral(true) : terms_.ParseFormula(), where)};
  }

  // At a '(': whether a sign and a number follow, which no step starts with.
  [[nodiscard]] bool StartsArithmetic() const {
    Lexer ahead = lexer_;
    ahead.Take();
    if (!ahead.Accept("-") && !ahead.Accept("+")) return false;
    return ahead.At(Token::Kind::kNumber) || ahead.At("(") ||
           (ahead.At(Token::Kind::kVariable) && ahead.Before({")", "+", "-", "*", "/", "**"}));
  }

  // `+{ plan }` and `-{ plan }` are short for actions.
  static Statement Step(std::string_view prefix, Term formula, const SourcePosition& where) {
    if (formula.op() != Operator::kPlan || prefix.empty() || prefix == "?") {
      return {Statement::Kind::kStep, prefix, std::move(formula), where};
    }
    if (prefix == "-" || prefix == "--") return Step("", Literal(".remove_plan", formula), where);
    return Step("", Literal(".add_plan", formula, "self", prefix == "+>" ? "end" : "begin"), where);
  }

  std::string_view ParsePrefix() {
    for (const std::string_view mark : {"!", "!!", "?"}) {
      if (lexer_.Accept(mark)) return mark;
    }
    if (lexer_.Accept("+")) {
      if (lexer_.Accept("+")) return "++";
      if (lexer_.Accept(">")) return "+>";
      lexer_.Accept("<");
      return "+";
    }
    if (!lexer_.At("-") || lexer_.Peek().kind == Token::Kind::kNumber) return "";
    lexer_.Take();
    if (lexer_.Accept("+")) return "-+";
    return lexer_.Accept("-") ? "--" : "-";
  }

  TermParser& terms_;
  Lexer& lexer_;
};

// Inside a term, all variables are those of the plan that the term is written in.
enum class Setting : bool { kFile, kTerm };

PlanSyntax ParsePlanIn(Setting setting, TermParser& terms);

void ForgetVariablesFrom(std::uint32_t first, TermParser::Scope& scope) {
  std::erase_if(scope.slots, [first](const auto& entry) { return entry.second >= first; });
}

// A subplan sees the variables of the trigger and the context, and no others.
void ParseSubplans(Setting setting, TermParser& terms, std::uint32_t shared, PlanSyntax& plan) {
  const TermParser::Nesting nesting(terms);
  Lexer& lexer = terms.lexer();
  lexer.Take();
  while (!lexer.Accept("}")) {
    if (setting == Setting::kTerm) {
      plan.subplans.push_back(ParsePlanIn(setting, terms));
      continue;
    }
    TermParser::Scope outer = terms.scope();
    ForgetVariablesFrom(shared, terms.scope());
    terms.scope().variables.erase(terms.scope().variables.begin() + shared,
                                  terms.scope().variables.end());
    const PlanSyntax& subplan = plan.subplans.emplace_back(ParsePlanSyntax(terms));
    std::copy_n(subplan.variables.begin(), shared, outer.variables.begin());
    terms.scope() = std::move(outer);
  }
}

// What follows the trigger, but for the subplans. Gives how many variables those are to share.
std::uint32_t ParseRest(Setting setting, TermParser& terms, PlanSyntax& plan) {
  Lexer& lexer = terms.lexer();
  if (lexer.Accept(":")) plan.context = terms.ParseFormula();
  if (plan.context && lexer.At(",")) {
    lexer.Expected("'<-' after the context", "the parts of a context are joined by '&', not ','");
  }
  if (plan.context.op() == Operator::kTrue) plan.context = {};
  const std::uint32_t shared = terms.scope().variables.size();
  if (lexer.Accept("<:")) {
    plan.goal_condition = terms.ParseFormula();
    if (setting == Setting::kFile) ForgetVariablesFrom(shared, terms.scope());
  }
  if (lexer.Accept("<-")) {
    BodyParser body(terms);
    plan.body = body.ParseStatements();
    if (setting == Setting::kFile) body.ExpectEnd(".");
  }
  return shared;
}

void ParseHead(TermParser& terms, PlanSyntax& plan) {
  plan.position = terms.lexer().position();
  if (terms.lexer().Accept("@")) plan.label = terms.ParseLabel();
  plan.trigger = terms.ParseTrigger();
}

bool AtSubplans(const Lexer& lexer) {
  return lexer.At("{") && lexer.Before({"+", "-", "^", "@", "}"});
}

PlanSyntax ParsePlanIn(Setting setting, TermParser& terms) {
  PlanSyntax plan{.inherited = static_cast<std::uint32_t>(terms.scope().variables.size())};
  ParseHead(terms, plan);
  const std::uint32_t shared = ParseRest(setting, terms, plan);
  terms.lexer().Expect(".", "to end the plan", "a plan is written: event : context <- step; step.");
  if (AtSubplans(terms.lexer())) ParseSubplans(setting, terms, shared, plan);
  return plan;
}

Term FinishPlanTerm(TermParser& terms, PlanSyntax plan) {
  Lexer& lexer = terms.lexer();
  if (!plan.label && lexer.At("}")) return ToTerm(plan.trigger);
  ParseRest(Setting::kTerm, terms, plan);
  if (lexer.Accept(".") && AtSubplans(lexer)) ParseSubplans(Setting::kTerm, terms, 0, plan);
  return PlanTermOf(plan);
}

Term ParseInsideBraces(TermParser& terms) {
  Lexer& lexer = terms.lexer();
  if (lexer.At("}")) return BodyTerm({});
  PlanSyntax plan;
  if (lexer.At("@") || lexer.At("^") ||
      ((lexer.At("+") || lexer.At("-")) && lexer.Before({"!", "?"}))) {
    ParseHead(terms, plan);
    return FinishPlanTerm(terms, std::move(plan));
  }
  const Block block = BodyParser(terms).ParseStatements();
  if (IsLoneStep(block, "") && lexer.Accept(":-")) {
    return RuleTerm(block[0].formula, terms.ParseFormula());
  }
  if (lexer.At("}") || !(IsLoneStep(block, "+") || IsLoneStep(block, "-")))
    return BodyTermOf(block);
  plan.trigger = {*TriggerKindOf(block[0].prefix), block[0].formula};
  return FinishPlanTerm(terms, std::move(plan));
}

}  // namespace

PlanSyntax ParsePlanSyntax(TermParser& terms) {
  PlanSyntax plan = ParsePlanIn(Setting::kFile, terms);
  if (!plan.body.empty() && plan.body[0].kind == Statement::Kind::kStep &&
      plan.body[0].prefix.empty() && plan.body[0].formula.op() == Operator::kTrue) {
    plan.body.erase(plan.body.begin());  // As in Jason, it takes no cycle.
  }
  ForEachStatement(plan.body, [&](const Statement& statement) {
    const Term& formula = statement.formula;
    const bool is_value = formula.is_number() || formula.is_string() || formula.is_list() ||
                          (formula.is_expression() && IsArithmetic(formula.op()));
    if (statement.kind != Statement::Kind::kStep || !is_value) return;
    terms.lexer().Fail(statement.position, "this value is not a step",
                       "to keep it, unify it with a variable: X = ...");
  });
  plan.variables = terms.scope().variables;
  return plan;
}

Term ParseCodeTerm(TermParser& terms) {
  terms.lexer().Take();
  Term code = ParseInsideBraces(terms);
  terms.lexer().Expect("}", "to close the braces",
                       "braces in a term hold an event, a plan, a rule, or steps with ';' between");
  return code;
}

}  // namespace tandem::agentspeak
