#include "agents/debugger/edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/agentspeak/parser.h"
#include "agents/agentspeak/term_parser.h"
#include "agents/debugger/portraits.h"
#include "agents/logic/annotations.h"

namespace tandem::debugger {
namespace {

constexpr std::size_t kMostSolutions = 20;
// About a second's work, for which the whole run waits.
constexpr std::uint64_t kMostSteps = 20'000'000;

struct TypedLine {
  std::string sign;
  Term pattern;
  std::vector<Symbol> variables;
};

TypedLine Parse(const std::string& text, const ActionTable* actions) {
  const SourceFile file{"typed", text};
  agentspeak::Lexer lexer(file);
  agentspeak::TermParser terms(lexer, actions);
  if (!lexer.At("+") && !lexer.At("-") && !lexer.At("!") && !lexer.At("?")) {
    lexer.Fail(lexer.position(), "expected +, -, ! or ?", "type +belief, -belief, !goal or ?query");
  }
  TypedLine line{lexer.Take().text};
  line.pattern = line.sign == "?" ? terms.ParseFormula() : terms.ParseLiteral(false);
  lexer.Accept(".");
  if (lexer.next().kind != agentspeak::Token::Kind::kEnd) lexer.Expected("the end of the line");
  if (actions != nullptr) {
    const agentspeak::Syntax syntax{.calls = terms.calls(), .files = {{file.name, file}}};
    const auto errors = Report(agentspeak::CheckActions(syntax, {*actions}), syntax, "error");
    if (!errors.empty()) throw InputError(errors.front());
  }
  for (const agentspeak::VariableSyntax& variable : terms.scope().variables)
    line.variables.push_back(variable.name);
  return line;
}

BdiBehaviour& RequireMind(const Agent& agent) {
  BdiBehaviour* mind = BdiBehaviour::Of(agent);
  if (mind == nullptr) throw InputError(agent.name() + " has no plans.");
  return *mind;
}

std::string Ask(const TypedLine& query, Solver& solver, Base base) {
  std::vector<std::string> solutions;
  for (const Solver::Mark search = solver.Open(query.pattern, base); solver.Next(search);) {
    if (solutions.size() == kMostSolutions) {
      solutions.emplace_back("and more");
      break;
    }
    std::vector<std::string> values;
    for (std::uint32_t slot = 0; slot < query.variables.size(); ++slot) {
      const Symbol name = query.variables[slot];
      const Term value = solver.bindings().Show(Term::Slot(slot, name), base);
      if (name.name() != "_" && !value.is_variable())
        values.push_back(name.name() + " = " + Show(value));
    }
    if (values.empty()) return "Yes.";
    solutions.push_back(fmt::format("{}", fmt::join(values, ", ")));
  }
  return solutions.empty() ? "No." : fmt::format("{}", fmt::join(solutions, "\n"));
}

// Whatever their sources, since the user points at what the agent believes, not at who said so.
std::string Forget(const Term& pattern, KnowledgeBase& beliefs) {
  int removed = 0;
  for (const Term& belief : beliefs.Beliefs()) {
    if (CanUnify(pattern, belief) && beliefs.Remove(belief)) ++removed;
  }
  if (removed == 0) return "It does not believe that.";
  return removed == 1 ? "Removed." : fmt::format("Removed {} beliefs.", removed);
}

std::string Obey(const std::string& text, Agent& agent, Publisher& publisher) {
  BdiBehaviour* mind = BdiBehaviour::Of(agent);
  const TypedLine line = Parse(text, mind != nullptr ? &mind->reasoner().actions() : nullptr);
  Solver solver(agent.beliefs());
  solver.set_budget(kMostSteps);
  const Base base = solver.bindings().Allocate(line.variables.size());
  if (line.sign == "?") return Ask(line, solver, base);

  const Term literal = solver.bindings().Instantiate(line.pattern, base);
  if (line.sign == "+")
    return agent.beliefs().Add(literal) ? "Added." : "It already believes that.";
  if (line.sign == "-") return Forget(literal, agent.beliefs());
  RequireMind(agent).reasoner().Pursue(
      {Trigger::Kind::kAchieve, WithDefaultSource(literal)},
      [&publisher, name = agent.name(), text](const Outcome& outcome, const Term& goal) {
        if (outcome) return publisher.Answer(name, text, "Achieved " + Show(goal) + '.');
        const Failure failure = outcome.failure();
        publisher.Refuse(name, text,
                         fmt::format("Failed with {}{}{}.", Show(failure.error),
                                     failure.message.empty() ? "" : ": ", failure.message));
      });
  return "Posted.";
}

std::string Reload(const observed::Edit::Reload& reload, const Agent& agent) {
  std::map<std::string, std::string> texts;
  for (const observed::Edit::Source& source : reload.sources())
    texts[source.path()] = source.text();
  BdiBehaviour& mind = RequireMind(agent);
  const Program program =
      agentspeak::ParseStoredProgram(reload.sources(0).path(), texts, mind.reasoner().actions());
  mind.Reload(program);
  return fmt::format("Reloaded {} plan{}.", program.plans.size(),
                     program.plans.size() == 1 ? "" : "s");
}

}  // namespace

void ApplyEdit(const observed::Edit& edit, Agent& agent, Publisher& publisher) {
  const std::string request = edit.has_reload() ? "reload" : edit.typed();
  try {
    publisher.Answer(
        agent.name(), request,
        edit.has_reload() ? Reload(edit.reload(), agent) : Obey(edit.typed(), agent, publisher));
  } catch (const std::exception& error) {
    return publisher.Refuse(agent.name(), request, error.what());
  }
  if (edit.has_reload()) agent.Wake();  // A new rule may end a wait.
}

}  // namespace tandem::debugger
