#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/traffic_probe.h"
#include "agents/platform/claim_table.h"
#include "agents/runtime/presence_router.h"
#include "agents/runtime/statistics.h"
#include "agents/runtime/transport.h"

struct XXH3_state_s;

namespace tandem {

/// What the hub does with envelopes: names, messages, presence and claims. It has no sockets and no
/// clock, and what it does depends only on what was sent, never on which participant was quicker.
class Switchboard {
 public:
  /// What each participant sent in a round, or is to be given in the next.
  using Mail = std::map<std::string, std::vector<Parcel>>;

  explicit Switchboard(Printer printer);

  /// It is told of each agent that is there, joins or leaves.
  void AddParticipant(const std::string& participant);
  /// For one that has died. Its agents leave, and each message in `unread`, or still waiting for it
  /// here, goes back to its sender. Gives the names of those agents.
  std::vector<std::string> Evict(const std::string& participant, std::vector<Parcel> unread);
  /// Tells the sender of `parcel`, if that is a message, that it will never be read.
  void Return(const Parcel& parcel, std::string_view reason);
  /// From the launcher to a service.
  void Post(const std::string& to, Parcel parcel) { Deliver("", to, std::move(parcel)); }
  /// A zone can be claimed, and shows `free` or `held(Agent)` as its presence.
  void AddZone(const std::string& zone);

  /// Null for none. A new probe is first told how presence and claims stand.
  void set_probe(TrafficProbe* probe);

  /// Takes in one round's envelopes, in the order of their senders' names and sequence numbers.
  void Route(Time now, Mail sent);
  [[nodiscard]] Mail TakeMail() { return std::exchange(undelivered_, {}); }

  /// The exit status that an agent has asked the run to stop with, if one has.
  [[nodiscard]] std::optional<int> requested_status() const { return requested_status_; }

  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

  /// A hash of every envelope so far with its time, and then of `final_state`.
  [[nodiscard]] std::string Digest(std::string_view final_state);

 private:
  struct Member {
    std::string participant;
    bool is_agent;
    std::optional<wire::Envelope> listing;
    bool crowded = false;
  };

  void Dispatch(Parcel parcel);
  void Join(const std::string& participant, const wire::Envelope& envelope);
  void Leave(const wire::Envelope& envelope);
  void Announce(const wire::Envelope& envelope);
  void TellEveryone(const wire::Envelope& envelope);
  void Refuse(const wire::Envelope& oversized);
  void Deliver(const std::string& from, const std::string& to, Parcel parcel);
  void Hash(std::span<const std::byte> bytes);

  Printer printer_;
  TrafficProbe* probe_ = nullptr;
  std::map<std::string, Member> members_;
  std::set<std::string> participants_;
  PresenceRouter presence_;
  ClaimTable claims_;
  Mail undelivered_;
  std::optional<int> requested_status_;
  Statistics statistics_;
  std::shared_ptr<XXH3_state_s> digest_;
};

}  // namespace tandem
