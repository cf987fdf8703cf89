#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/agentspeak/diagnostic.h"
#include "agents/agentspeak/statement.h"
#include "agents/bdi/plan.h"

// A program as it is written, before it is compiled. All its terms are patterns.
namespace tandem::agentspeak {

/// What a slot stands for.
struct VariableSyntax {
  Symbol name;
  SourcePosition position;  ///< Of its first use.
  int uses = 1;
};

struct PlanSyntax {
  Term label;
  Trigger trigger;
  Term context;
  Term goal_condition;
  Block body;
  std::vector<PlanSyntax> subplans;
  std::vector<VariableSyntax> variables;
  std::uint32_t inherited = 0;
  SourcePosition position;
  bool generated = false;  ///< By a directive, so that nobody could mend it.
};

/// A belief, a rule or an initial goal.
struct ClauseSyntax {
  Term head;
  Term body;
  std::vector<VariableSyntax> variables;
  SourcePosition position;
};

/// A use of a name with a dot in it.
struct CallSyntax {
  Term call;
  SourcePosition position;
};

/// Something that will not stop a program from running, and is most likely a mistake.
struct Warning {
  SourcePosition position;
  std::string message;
  std::string hint;
};

struct Syntax {
  std::vector<ClauseSyntax> clauses;
  std::vector<ClauseSyntax> goals;
  std::vector<PlanSyntax> plans;
  std::vector<Program::RuleFunction> functions;
  std::vector<CallSyntax> calls;
  std::vector<Warning> warnings;
  std::map<std::string, SourceFile> files;  ///< By name: the main one, and all that it includes.
};

/// Calls `visit` for each plan and each subplan.
template <class Visit>
void ForEachPlan(const std::vector<PlanSyntax>& plans, Visit&& visit) {
  for (const PlanSyntax& plan : plans) {
    visit(plan);
    ForEachPlan(plan.subplans, visit);
  }
}

}  // namespace tandem::agentspeak
