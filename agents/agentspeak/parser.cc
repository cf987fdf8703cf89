#include "agents/agentspeak/parser.h"

#include "agents/agentspeak/option_rule.h"
#include "agents/agentspeak/plan_terms.h"
#include "agents/agentspeak/term_parser.h"
#include "agents/logic/annotations.h"

namespace tandem::agentspeak {
namespace {

Clause ClauseOf(const ClauseSyntax& clause) {
  return {clause.head, clause.body, static_cast<std::uint32_t>(clause.variables.size())};
}

}  // namespace

Program Compile(Syntax syntax) {
  Program program{.functions = std::move(syntax.functions)};
  for (const ClauseSyntax& clause : syntax.clauses) {
    Clause& compiled = program.clauses.emplace_back(ClauseOf(clause));
    // As in Jason, a belief that has a variable is a rule, and raises no event.
    if (!compiled.body && compiled.slots > 0) compiled.body = Term::Atom("true"_sym);
    compiled.head = WithDefaultSource(compiled.head);
    if (IsOptionRule(compiled)) program.set_choices = ChooseByOptionRule;
  }
  for (const ClauseSyntax& goal : syntax.goals) program.goals.push_back(ClauseOf(goal));
  std::size_t numbered = 0;
  for (PlanSyntax& plan : syntax.plans) {
    if (IsAnonymous(plan.label)) plan.label = Named(plan.label, ++numbered);
    plan.label = Annotated(WithDefaultSource(plan.label),
                           {Literal("url", Term::String(UrlOf(plan.position)))});
    program.plans.push_back(Compile(std::move(plan)));
  }
  return program;
}

Program ParseProgram(const SourceFile& file, const ActionTable& actions, const SourceFinder& find) {
  return Compile(ParseSyntax(file, actions, find));
}

Program ParseStoredProgram(const std::string& main, const std::map<std::string, std::string>& texts,
                           const ActionTable& actions) {
  if (main.empty()) return {};
  return ParseProgram({main, texts.at(main)}, actions, FindAmong(texts));
}

std::shared_ptr<const Plan> ParsePlan(std::string_view text, const ActionTable& actions) {
  const SourceFile file{"<plan>", std::string(text)};
  Syntax syntax = ParseSyntax(file, actions);
  if (syntax.plans.size() != 1 || !syntax.clauses.empty() || !syntax.goals.empty()) {
    throw InputError(file.Report(1, 1, "expected one plan and nothing else"));
  }
  return Compile(std::move(syntax.plans.front()));
}

Term ParseTerm(std::string_view text, const ActionTable* actions) {
  const SourceFile file{"<term>", std::string(text)};
  Lexer lexer(file);
  TermParser terms(lexer, actions);
  try {
    const Term pattern = terms.ParseFormula();
    if (!lexer.At(Token::Kind::kEnd)) lexer.Expected("the end of the term");
    Bindings bindings;
    return bindings.Instantiate(pattern, bindings.Allocate(terms.scope().variables.size()));
  } catch (const LogicError& error) {
    lexer.Fail(lexer.position(), error.what());
  }
}

}  // namespace tandem::agentspeak
