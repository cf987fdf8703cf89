#include "agents/agentspeak/statement.h"

#include <algorithm>
#include <ranges>

#include "agents/bdi/failure.h"
#include "agents/logic/code_terms.h"

namespace tandem::agentspeak {
namespace {

Term CallOf(std::string_view action, std::span<const Term> arguments) {
  return StepTerm("", Term::Structure(Symbol(action), arguments));
}

Term IfTerm(const Block& cases) {
  Term rest;
  for (const Statement& each : cases | std::views::reverse) {
    std::vector<Term> arguments = {each.formula, BodyTermOf(each.parts)};
    if (rest) arguments.push_back(rest);
    rest = each.formula ? CallOf(".if_then_else", arguments) : arguments[1];
  }
  return rest;
}

Statement Case(const Term& formula, const Term& body, const SourcePosition& position) {
  return {Statement::Kind::kCase, "", formula, position, BlockOf(body, position)};
}

Statement StatementOf(const Term& step, const SourcePosition& position) {
  const bool is_marked = step.op() == Operator::kStep;
  const Term& formula = is_marked ? step[0] : step;
  const std::string_view prefix = is_marked ? StepPrefix(step) : "";
  if (prefix.starts_with('^') ||
      (prefix.size() == 2 && prefix != "!!" && (prefix.ends_with('!') || prefix.ends_with('?')))) {
    throw ArgumentError(Abbreviate(step, Failure::kLongestQuote) + " is an event, not a step");
  }
  const auto calls = [&](Symbol action, std::size_t least, std::size_t most) {
    return prefix.empty() && formula.is_literal() && formula.functor() == action &&
           least <= formula.arity() && formula.arity() <= most;
  };
  if (calls(".loop"_sym, 2, 2) || calls(".foreach"_sym, 2, 2)) {
    return {formula.functor() == ".loop"_sym ? Statement::Kind::kWhile : Statement::Kind::kFor, "",
            formula[0], position, BlockOf(formula[1], position)};
  }
  Statement statement{.position = position};
  if (calls(".if_then_else"_sym, 2, 3)) {
    statement.kind = Statement::Kind::kIf;
    statement.parts.push_back(Case(formula[0], formula[1], position));
    if (formula.arity() == 3) statement.parts.push_back(Case({}, formula[2], position));
  } else if (calls(".fork"_sym, 2, Term::kMaxDepth)) {
    statement.kind =
        formula[0] == Term::Atom("and"_sym) ? Statement::Kind::kAll : Statement::Kind::kAny;
    for (const Term& branch : formula.args().subspan(1)) {
      statement.parts.push_back(Case({}, branch, position));
    }
  } else {
    statement.prefix = prefix;
    statement.formula = formula;
  }
  return statement;
}

}  // namespace

Term StepTermOf(const Statement& statement) {
  const Term& formula = statement.formula;
  switch (statement.kind) {
    case Statement::Kind::kStep: {
      // A variable alone stands for any step, or for all the rest.
      const bool is_variable = formula.is_slot() || formula.is_variable();
      return statement.prefix.empty() && is_variable ? formula
                                                     : StepTerm(statement.prefix, formula);
    }
    case Statement::Kind::kIf: return IfTerm(statement.parts);
    case Statement::Kind::kCase: return BodyTermOf(statement.parts);
    case Statement::Kind::kWhile:
      return CallOf(".loop", std::array{formula, BodyTermOf(statement.parts)});
    case Statement::Kind::kFor:
      return CallOf(".foreach", std::array{formula, BodyTermOf(statement.parts)});
    case Statement::Kind::kAll:
    case Statement::Kind::kAny: break;
  }
  std::vector<Term> arguments = {
      Term::Atom(statement.kind == Statement::Kind::kAll ? "and" : "or")};
  std::ranges::transform(statement.parts, std::back_inserter(arguments), StepTermOf);
  return CallOf(".fork", arguments);
}

Term BodyTermOf(std::span<const Statement> block) {
  std::vector<Term> steps;
  std::ranges::transform(block, std::back_inserter(steps), StepTermOf);
  return BodyTerm(steps);
}

Block BlockOf(const Term& body, const SourcePosition& position) {
  Block block;
  for (const Term& step : StepsOf(body)) block.push_back(StatementOf(step, position));
  return block;
}

}  // namespace tandem::agentspeak
