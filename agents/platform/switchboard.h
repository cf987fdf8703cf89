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

  /// It will be told of each agent that joins or leaves.
  void AddParticipant(const std::string& participant) { participants_.insert(participant); }
  /// A zone can be claimed, and shows `free` or `held(Agent)` as its presence.
  void AddZone(const std::string& zone);

  /// Null for none. A new probe is first told how presence and claims stand.
  void set_probe(TrafficProbe* probe);

  /// Takes in one round's envelopes, in the order of their senders' names and sequence numbers.
  void Route(Time now, Mail sent);
  [[nodiscard]] bool has_mail() const { return !undelivered_.empty(); }
  [[nodiscard]] Mail TakeMail() { return std::exchange(undelivered_, {}); }

  /// The exit status that an agent has asked the run to stop with, if one has.
  [[nodiscard]] std::optional<int> requested_status() const { return requested_status_; }

  /// A hash of every envelope so far with its time, and then of `final_state`.
  [[nodiscard]] std::string Digest(std::string_view final_state);

 private:
  struct Member {
    std::string participant;
    bool is_agent;
  };

  void Dispatch(Parcel parcel);
  void Join(const std::string& participant, const wire::Envelope& envelope);
  void Leave(const wire::Envelope& envelope);
  void TellEveryone(const wire::Envelope& envelope);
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
  std::shared_ptr<XXH3_state_s> digest_;
};

}  // namespace tandem
