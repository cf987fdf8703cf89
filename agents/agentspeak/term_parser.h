#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/agentspeak/lexer.h"
#include "agents/agentspeak/syntax.h"
#include "agents/bdi/action.h"

namespace tandem::agentspeak {

/// Reads terms and formulas as patterns, giving each variable of a clause or plan its slot. Every
/// mistake throws `InputError`, or `LogicError` for a term that is past a limit.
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

  /// The variables of the clause or plan being read.
  struct Scope {
    std::vector<VariableSyntax> variables;
    std::map<std::string, std::uint32_t> slots;
  };

  /// What the namespaces in a file stand for.
  struct Spaces {
    std::string own{Symbol::kDefaultSpace};  ///< `this_ns`.
    std::string current = own;               ///< That of a belief or goal which names none.
    std::map<std::string, std::string> local;
  };

  /// @param functions Tells functions from actions. With none, every name is a plain functor.
  TermParser(Lexer& lexer, const ActionTable* functions) : lexer_(lexer), functions_(functions) {}

  [[nodiscard]] Lexer& lexer() const { return lexer_; }
  [[nodiscard]] Scope& scope() { return scope_; }
  [[nodiscard]] Spaces& spaces() { return spaces_; }
  /// The names with dots that it has read as literals.
  [[nodiscard]] std::vector<CallSyntax>& calls() { return calls_; }

  /// @param first If given, it has been read already, from between brackets.
  Term ParseFormula(Term first = {});
  /// The same as a term, in which no name takes on the current namespace.
  Term ParseArgument();
  /// A belief or a goal. @param variable_allowed Whether a variable may stand for it.
  Term ParseLiteral(bool variable_allowed);
  /// What follows the `@` of a plan: a name, annotations, or both. With no name it is `undefined`.
  Term ParseLabel();
  /// `+!goal`, `-belief` and the like.
  Trigger ParseTrigger();

 private:
  Term ParseDisjunction();
  Term ParseConjunction();
  Term ParseNegation();
  Term ParseRelation();
  Term ParseSum();
  Term ParseProduct();
  Term ParsePower();
  Term ParseOperand();
  Term ParseName();
  Term ParseSpace();
  Term ParseStructure(const Term& space, bool negated);
  Term ParseVariable();
  Term ParseList();
  Term ParseAnnotations();
  std::vector<Term> ParseArguments();
  std::optional<Symbol> AcceptOperator(Operator first, Operator last);
  [[nodiscard]] std::string Resolve(const std::string& space) const;
  [[nodiscard]] bool has_implicit_space() const;
  [[nodiscard]] Term WithImplicitSpace(const Term& formula) const;
  [[nodiscard]] Term WithoutImplicitSpace(const Term& operand) const;

  Lexer& lexer_;
  const ActionTable* functions_;
  Scope scope_;
  Spaces spaces_;
  std::vector<CallSyntax> calls_;
  Term first_operand_;
  bool in_argument_ = false;
  int depth_ = 0;
};

}  // namespace tandem::agentspeak
