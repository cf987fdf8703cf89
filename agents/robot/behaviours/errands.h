#pragma once

#include <memory>

#include "agents/bdi/action.h"
#include "agents/platform/claim_client.h"
#include "agents/robot/behaviours/arm_machine.h"

namespace tandem::robot {

/// Runs the actions of an arm's agent, or of a person's.
class Errands {
 public:
  /// @param machine Null for a person.
  Errands(AgentHost& host, const Agent& agent, Cell cell, std::shared_ptr<CallClient> calls,
          std::shared_ptr<ArmMachine> machine);

  Outcome Run(Errand errand, const ActionCall& call);

 private:
  Outcome Answer(Errand question, const ActionCall& call) const;
  Task<Outcome> Claim(std::string zone);
  Task<Outcome> CallAttendant(bool to_empty, std::string name);
  Task<Outcome> UseHand(Errand errand, std::string place);

  Cell cell_;
  std::shared_ptr<CallClient> calls_;
  std::shared_ptr<ArmMachine> machine_;
  ClaimClient claims_;
};

}  // namespace tandem::robot
