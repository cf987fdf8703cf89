#pragma once

#include <map>
#include <string>

#include "agents/platform/agent_host.h"

namespace tandem {

/// An agent's side of its claims.
class ClaimClient {
 public:
  /// @param device The service that its claims let into zones, or empty for none.
  ClaimClient(AgentHost& host, const Agent& agent, std::string device);

  /// Waits for the agent's turn at `zone`. Cancelling the task gives up its place in the queue.
  Task<> Claim(std::string zone);
  /// The zone passes to the next in line as soon as the device is out of it.
  void Release(const std::string& zone);

 private:
  struct Standing {
    int waiting = 0;
    bool held = false;
  };

  Outbox& outbox_;
  std::string agent_;
  std::string device_;
  std::map<std::string, Standing> zones_;
  Subscription grants_;
};

}  // namespace tandem
