#include "agents/agentspeak/body_parser.h"

#include "agents/logic/annotations.h"

namespace tandem::agentspeak {
namespace {

using Kind = BodyStep::Kind;

class BodyParser {
 public:
  BodyParser(Lexer& lexer, TermParser& terms) : lexer_(lexer), terms_(terms) {}

  std::vector<BodyStep> Parse() && {
    do {
      ParseStatement(".");
    } while (!lexer_.At("."));
    return std::move(steps_);
  }

 private:
  // A block needs no ';' after it, and any statement may have one before `closer`.
  void ParseStatement(std::string_view closer) {
    if (lexer_.At("if")) {
      ParseIf();
    } else if (lexer_.At("while")) {
      ParseLoop(Kind::kWhile, Kind::kWhileAgain);
    } else if (lexer_.At("for")) {
      ParseLoop(Kind::kFor, Kind::kForAgain);
    } else {
      ParseStep();
      if (!lexer_.At(";") && !lexer_.At(closer)) {
        lexer_.Expected("';' or '" + std::string(closer) + "' after this step",
                        "separate the steps of a plan with ';' and end the plan with '.'");
      }
    }
    lexer_.Accept(";");
  }

  void ParseBlock() {
    const TermParser::Nesting nesting(terms_);
    lexer_.Expect("{", "to open the block", "even a single step goes in braces");
    while (!lexer_.Accept("}")) ParseStatement("}");
  }

  // Reads `keyword (formula)`.
  std::uint32_t ParseCondition(Kind kind) {
    const SourcePosition where = lexer_.position();
    lexer_.Take();
    lexer_.Expect("(", "before the condition", "write it as in: if (X > 0) { ... }");
    const std::uint32_t step = Emit(kind, terms_.ParseFormula(), where);
    lexer_.Expect(")", "after the condition", "formulas are joined by '&' and '|'");
    return step;
  }

  void ParseIf() {
    std::vector<std::uint32_t> exits;
    do {
      const std::uint32_t test = ParseCondition(Kind::kIf);
      ParseBlock();
      exits.push_back(Emit(Kind::kJump, {}, {}));
      steps_[test].otherwise = steps_.size();
    } while (lexer_.At("elif"));
    if (lexer_.Accept("else")) ParseBlock();
    for (const std::uint32_t exit : exits) steps_[exit].next = steps_.size();
  }

  void ParseLoop(Kind enter, Kind again) {
    const std::uint32_t first = ParseCondition(enter);
    ParseBlock();
    const std::uint32_t last = Emit(again, steps_[first].formula, steps_[first].position);
    steps_[last].next = first + 1;
    steps_[first].otherwise = steps_[last].otherwise = steps_.size();
  }

  void ParseStep() {
    const SourcePosition where = lexer_.position();
    if (lexer_.Accept("?")) {
      Emit(Kind::kTest, terms_.ParseFormula(), where);
    } else if (const std::optional<Kind> kind = ParsePrefix()) {
      const Term subject = terms_.ParseLiteral(true);
      Emit(*kind, subject.is_literal() ? WithDefaultSource(subject) : subject, where);
    } else {
      const Term formula = terms_.ParseFormula();
      const bool is_variable = formula.kind() == Term::Kind::kSlot;
      if (!formula.is_literal() && !is_variable) {
        throw InputError(lexer_.Report(where, "this value is not a step",
                                       "to keep it, unify it with a variable: X = ..."));
      }
      if (formula.is_literal() && formula.op() == Operator::kNone) {
        terms_.ReportUnknownAction(formula.functor().name(), where);
      }
      Emit(formula.op() == Operator::kBuiltin ? Kind::kAct : Kind::kRequire, formula, where);
    }
  }

  std::optional<Kind> ParsePrefix() {
    if (lexer_.Accept("!")) return Kind::kAchieve;
    if (lexer_.Accept("!!")) return Kind::kAchieveApart;
    if (lexer_.Accept("+")) {
      if (lexer_.Accept("+")) return Kind::kAddApart;
      if (lexer_.Accept(">")) return Kind::kAddLast;
      lexer_.Accept("<");
      return Kind::kAdd;
    }
    if (!lexer_.Accept("-")) return std::nullopt;
    if (lexer_.Accept("+")) return Kind::kReplace;
    return lexer_.Accept("-") ? Kind::kRemoveApart : Kind::kRemove;
  }

  std::uint32_t Emit(Kind kind, Term formula, SourcePosition where) {
    const std::uint32_t index = steps_.size();
    steps_.push_back({kind, std::move(formula), where, index + 1, index + 1});
    return index;
  }

  Lexer& lexer_;
  TermParser& terms_;
  std::vector<BodyStep> steps_;
};

}  // namespace

std::vector<BodyStep> ParseBody(Lexer& lexer, TermParser& terms) {
  return BodyParser(lexer, terms).Parse();
}

}  // namespace tandem::agentspeak
