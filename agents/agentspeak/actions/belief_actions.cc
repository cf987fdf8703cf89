// Actions that query and change beliefs.

#include "agents/agentspeak/actions/groups.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/agent.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;

Term CountSolutions(Call call) {
  return Term::Number(static_cast<double>(call.Collect(0, 0).size()));
}

Action Assert(Position position) {
  return Command(1, 1, [=](Call call) { call.agent().beliefs().Add(call.Literal(0), position); });
}

}  // namespace

void AddBeliefActions(ActionTable& table) {
  table.Add(".abolish",
            Command(1, 1, [](Call call) { call.agent().beliefs().Abolish(call.Literal(0)); }));
  table.Add(".asserta", Assert(Position::kFirst));
  table.Add(".assertz", Assert(Position::kLast));
  table.Add(".findall",
            {3, 3, [](Call call) { return call.Unify(2, Term::List(call.Collect(0, 1))); }});
  table.Add(".setof", {3, 3, [](Call call) { return call.Unify(2, SetOf(call.Collect(0, 1))); }});
  table.Add(".count", {2, 2, [](Call call) { return call.Unify(1, CountSolutions(call)); }});
  table.AddFunction(".count", 1, CountSolutions);
}

}  // namespace tandem::agentspeak
