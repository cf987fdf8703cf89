#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "agents/platform/parcel.h"

namespace tandem {

/// Who holds each zone, and who is next. Claims are exclusive, and are granted in order.
///
/// A claim with a device belongs to that, not to the agent that asked: it outlives the
/// agent, and a release takes effect only when the device reports that it has left.
class ClaimTable {
 public:
  using Send = std::function<void(const std::string& to, Parcel parcel)>;
  /// Told of each new holder, or of none.
  using Announce = std::function<void(const std::string& zone, std::optional<std::string> holder)>;

  ClaimTable(Send send, Announce announce)
      : send_(std::move(send)), announce_(std::move(announce)) {}

  void AddZone(const std::string& zone);
  /// Ignores a claim on a zone that was never added.
  void Handle(const std::string& from, const wire::Claim& claim);
  void OnAgentLeft(const std::string& agent);

  void Publish(Publisher& publisher) const;

 private:
  struct Claimant {
    std::string agent;
    std::string device;

    friend bool operator==(const Claimant&, const Claimant&) = default;
  };

  struct Zone {
    std::string name;
    std::optional<Claimant> holder;
    std::uint64_t ticket = 0;  // Tells a device's late report from one about the present grant.
    bool releasing = false;
    std::deque<Claimant> queue;
  };

  void Request(Zone& zone, const Claimant& claimant);
  void Release(Zone& zone, const Claimant& claimant);
  void Grant(Zone& zone);
  void PassOn(Zone& zone);

  Send send_;
  Announce announce_;
  std::map<std::string, Zone> zones_;
};

}  // namespace tandem
