#include "agents/platform/claim_table.h"

#include <algorithm>

#include "agents/platform/codec.h"

namespace tandem {

void ClaimTable::AddZone(const std::string& zone) {
  zones_[zone].name = zone;
  announce_(zone, std::nullopt);
}

void ClaimTable::Handle(const std::string& from, const wire::Claim& claim) {
  const auto found = zones_.find(claim.zone());
  if (found == zones_.end()) return;
  Zone& zone = found->second;
  if (claim.kind() == wire::Claim::REQUEST) Request(zone, {from, claim.device()});
  if (claim.kind() == wire::Claim::RELEASE) Release(zone, {from, claim.device()});
  if (claim.kind() == wire::Claim::VACATED && zone.releasing && zone.holder->device == from &&
      zone.ticket == claim.ticket()) {
    PassOn(zone);
  }
}

void ClaimTable::OnAgentLeft(const std::string& agent) {
  for (auto& [name, zone] : zones_) {
    std::erase_if(zone.queue, [&](const Claimant& waiting) { return waiting.agent == agent; });
    if (zone.holder == Claimant{agent, ""}) PassOn(zone);
  }
}

void ClaimTable::Publish(Publisher& publisher) const {
  for (const auto& [name, zone] : zones_) {
    observed::Claim claim;
    if (zone.holder) claim.set_holder(zone.holder->agent);
    claim.set_releasing(zone.releasing);
    for (const Claimant& waiting : zone.queue) claim.add_queue(waiting.agent);
    publisher.Set(name, "", claim);
  }
}

// A holder may take back its release, unless another is waiting.
void ClaimTable::Request(Zone& zone, const Claimant& claimant) {
  if (zone.holder == claimant && (!zone.releasing || zone.queue.empty())) return Grant(zone);
  if (std::ranges::count(zone.queue, claimant) == 0) zone.queue.push_back(claimant);
  if (!zone.holder) PassOn(zone);
}

void ClaimTable::Release(Zone& zone, const Claimant& claimant) {
  std::erase(zone.queue, claimant);
  if (zone.holder != claimant || zone.releasing) return;
  if (claimant.device.empty()) return PassOn(zone);
  zone.releasing = true;
  send_(claimant.device, Encode(wire::Claim::RELEASE, zone.name, claimant.device, zone.ticket));
}

void ClaimTable::Grant(Zone& zone) {
  zone.releasing = false;
  const Parcel grant = Encode(wire::Claim::GRANT, zone.name, zone.holder->device, ++zone.ticket);
  if (!zone.holder->device.empty()) send_(zone.holder->device, grant);
  send_(zone.holder->agent, grant);
}

void ClaimTable::PassOn(Zone& zone) {
  zone.holder.reset();
  zone.releasing = false;
  if (zone.queue.empty()) return announce_(zone.name, std::nullopt);
  zone.holder = zone.queue.front();
  zone.queue.pop_front();
  announce_(zone.name, zone.holder->agent);
  Grant(zone);
}

}  // namespace tandem
