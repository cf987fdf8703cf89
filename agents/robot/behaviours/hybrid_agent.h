#pragma once

#include <memory>

#include "agents/bdi/bdi_behaviour.h"
#include "agents/platform/agent_host.h"
#include "agents/robot/behaviours/arm_machine.h"

namespace tandem::robot {

/// The two halves of a scenario's agent, which share its beliefs.
struct HybridAgent {
  std::shared_ptr<BdiBehaviour> mind;
  std::shared_ptr<ArmMachine> machine;  ///< Null for an agent that has no arm.
};

/// Spawns the agent that `setup` describes, with its plans loaded and its contacts followed.
/// @throws InputError if the plans have a mistake.
HybridAgent SpawnAgent(AgentHost& host, const AgentSetup& setup);

}  // namespace tandem::robot
