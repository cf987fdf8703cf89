#pragma once

#include <memory>
#include <string>
#include <vector>

#include "agents/bdi/bdi_behaviour.h"
#include "agents/platform/agent_host.h"
#include "agents/platform/call_client.h"

// An AgentSpeak agent's side of the Python programs that work with it.
namespace tandem::python {

inline constexpr const char* kEnvironmentAddress = "cell:environment";
inline std::string CompanionAddress(const std::string& agent) { return "companion:" + agent; }

/// Shares the agent's beliefs, mail and presence with its companion, which also does `actions`.
void AttachCompanion(AgentHost& host, const std::shared_ptr<CallClient>& calls,
                     const std::vector<std::string>& actions, BdiBehaviour& mind);

/// Has the run's environment give the agent percepts, and do its external actions.
void EnterEnvironment(AgentHost& host, const std::shared_ptr<CallClient>& calls,
                      BdiBehaviour& mind);

}  // namespace tandem::python
