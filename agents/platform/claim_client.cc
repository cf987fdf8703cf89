#include "agents/platform/claim_client.h"

#include "agents/platform/codec.h"

namespace tandem {

ClaimClient::ClaimClient(AgentHost& host, const Agent& agent, std::string device)
    : outbox_(host.outbox()), agent_(agent.name()), device_(std::move(device)) {
  grants_ = host.Listen(agent, [this](const Parcel& parcel) {
    if (!parcel.envelope.has_claim()) return;
    Standing& standing = zones_[parcel.envelope.claim().zone()];
    if (standing.waiting > 0) standing.held = true;
  });
}

Task<> ClaimClient::Claim(std::string zone) {
  Standing& standing = zones_[zone];
  if (standing.held) co_return;
  ++standing.waiting;
  const Cleanup leave_the_queue([&] {
    if (--standing.waiting == 0 && !standing.held) Release(zone);
  });
  outbox_.Post(agent_, "", Encode(wire::Claim::REQUEST, zone, device_));
  const WaitReason reason("the claim on " + zone, WaitReason::Kind::kClaim, Term::Atom(zone));
  co_await Until(reason, [&] { return standing.held; });
}

void ClaimClient::Release(const std::string& zone) {
  Standing& standing = zones_[zone];
  standing.held = false;
  if (standing.waiting == 0) outbox_.Post(agent_, "", Encode(wire::Claim::RELEASE, zone, device_));
}

}  // namespace tandem
