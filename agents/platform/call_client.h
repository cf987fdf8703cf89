#pragma once

#include <map>
#include <optional>
#include <string>

#include "agents/platform/agent_host.h"

namespace tandem {

/// An agent's calls to the services on the hub, such as devices. An agent has at most one of these.
class CallClient {
 public:
  CallClient(AgentHost& host, const Agent& agent);

  /// Gives the reply, whose payload is `envelope.call().payload()`.
  /// @param purpose Ends the sentence "It is waiting for ...".
  Task<Parcel> Call(std::string service, std::string request, std::string purpose);
  Task<Parcel> Call(std::string service, std::string request, std::vector<Blob> attachments,
                    std::string purpose);
  /// The same for a reply that nobody waits for. Gives the call's id.
  std::uint64_t Send(const std::string& service, std::string request,
                     std::vector<Blob> attachments = {});

 private:
  Outbox& outbox_;
  const Agent& agent_;
  std::uint64_t last_id_ = 0;
  // By service and id, so that no other agent can answer in a device's place.
  std::map<std::pair<std::string, std::uint64_t>, std::optional<Parcel>> replies_;
  Subscription listening_;
};

/// For a service: answers the call in `request`.
void Reply(Outbox& outbox, const wire::Envelope& request, std::string payload,
           std::vector<Blob> attachments = {});

}  // namespace tandem
