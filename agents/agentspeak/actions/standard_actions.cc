#include "agents/agentspeak/actions/standard_actions.h"

#include "agents/agentspeak/actions/groups.h"

namespace tandem::agentspeak {

const ActionTable& StandardActions() {
  static const ActionTable kTable = [] {
    ActionTable table;
    AddBeliefActions(table);
    AddGoalActions(table);
    AddListActions(table);
    AddMathFunctions(table);
    AddSocialActions(table);
    AddTermActions(table);
    return table;
  }();
  return kTable;
}

}  // namespace tandem::agentspeak
