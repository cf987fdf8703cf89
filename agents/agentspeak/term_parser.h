#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/agentspeak/lexer.h"
#include "agents/bdi/action.h"
#include "agents/bdi/trigger.h"

namespace tandem::agentspeak {

/// Reads terms and formulas as patterns, giving each variable of a clause or plan its slot.
class TermParser {
 public:
  /// How deeply brackets, operators and blocks may nest in a file.
  static constexpr int kMaxNesting = 200;

  /// Counts one level of nesting for as long as it lives.
  class [[nodiscard]] Nesting {
   public:
    explicit Nesting(TermParser& parser);
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    int& depth_;
  };

  /// Names are checked against `actions`, unless it is null. Mistakes that leave the text readable
  /// are added to `errors`; the others throw `InputError`.
  TermParser(Lexer& lexer, const ActionTable* actions, std::vector<std::string>& errors)
      : lexer_(lexer), actions_(actions), errors_(errors) {}

  Term ParseFormula();
  /// A belief or a goal. @param variable_allowed Whether a variable may stand for it.
  Term ParseLiteral(bool variable_allowed);
  /// What follows the `@` of a plan: a name, annotations, or both.
  Term ParseLabel();
  /// `+!goal`, `-belief` and the like.
  Trigger ParseTrigger();

  /// The names of the slots used so far. The next variable starts again from slot 0.
  std::vector<Symbol> TakeVariables();

  /// Notes that a step calls `name`, which is no action.
  void ReportUnknownAction(const std::string& name, const SourcePosition& where);

 private:
  Term ParseConjunction();
  Term ParseNegation();
  Term ParseRelation();
  Term ParseSum();
  Term ParseProduct();
  Term ParsePower();
  Term ParseOperand();
  Term ParseVariable();
  Term ParseList();
  Term ParseStructure();
  std::vector<Term> ParseArguments();
  void CheckAction(const Term& call, const SourcePosition& where);
  void CheckName(const Action& action, const Term& call, const SourcePosition& where);
  std::optional<Symbol> AcceptOperator(Operator first, Operator last);

  Lexer& lexer_;
  const ActionTable* actions_;
  std::vector<std::string>& errors_;
  std::vector<Symbol> variables_;
  std::map<std::string, std::uint32_t> slots_;
  int depth_ = 0;
};

}  // namespace tandem::agentspeak
