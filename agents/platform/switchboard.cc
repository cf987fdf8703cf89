#include "agents/platform/switchboard.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <xxhash.h>

#include "agents/platform/codec.h"

namespace tandem {
namespace {

bool IsJoin(const wire::Envelope& envelope) {
  return envelope.has_membership() &&
         envelope.membership().kind() != wire::Membership::AGENT_LEAVES;
}

wire::Envelope From(const std::string& agent, Parcel parcel) {
  parcel.envelope.set_from(agent);
  return std::move(parcel.envelope);
}

}  // namespace

Switchboard::Switchboard(Printer printer)
    : printer_(std::move(printer)),
      presence_([this](const PresenceNotice& notice) {
        Deliver(notice.from, notice.to, Encode(notice));
      }),
      claims_([this](const std::string& to, Parcel parcel) { Deliver("", to, std::move(parcel)); },
              [this](const std::string& zone, const std::optional<std::string>& holder) {
                presence_.Route(
                    {.from = zone,
                     .presence = {true, holder ? Literal("held", *holder) : Literal("free")}});
              }),
      digest_(XXH3_createState(), XXH3_freeState) {
  XXH3_128bits_reset(digest_.get());
}

void Switchboard::AddParticipant(const std::string& participant) {
  participants_.insert(participant);
  for (const auto& [name, member] : members_) {
    if (!member.is_agent) continue;
    std::vector<Parcel>& news = undelivered_[participant];
    news.push_back({From(name, Encode(wire::Membership::AGENT_JOINS))});
    if (member.listing) news.push_back({*member.listing});
    if (member.crowded) {
      news.emplace_back(Parcel{From(name, {})}).envelope.mutable_crowding()->set_crowded(true);
    }
  }
}

std::vector<std::string> Switchboard::Evict(const std::string& participant,
                                            std::vector<Parcel> unread) {
  participants_.erase(participant);
  std::vector<std::string> agents;
  for (const auto& [name, member] : members_) {
    if (member.participant == participant && member.is_agent) agents.push_back(name);
  }
  for (const std::string& name : agents) Leave(From(name, Encode(wire::Membership::AGENT_LEAVES)));
  std::erase_if(members_,
                [&](const auto& entry) { return entry.second.participant == participant; });
  std::ranges::move(undelivered_[participant], std::back_inserter(unread));
  undelivered_.erase(participant);
  for (const Parcel& parcel : unread) Return(parcel, "gone");
  return agents;
}

void Switchboard::Return(const Parcel& parcel, std::string_view reason) {
  const wire::Envelope& envelope = parcel.envelope;
  if (!envelope.has_message() || !members_.contains(envelope.from())) return;
  const Message message = DecodeMessage(envelope);
  if (IsUndelivered(message)) return;
  const Message notice = Undelivered(message, envelope.to(), reason);
  if (probe_ != nullptr) probe_->OnMessage(envelope.from(), notice);
  Deliver(envelope.to(), envelope.from(), Encode(notice));
}

void Switchboard::AddZone(const std::string& zone) {
  presence_.Join(zone, /*open=*/true);
  claims_.AddZone(zone);
}

void Switchboard::set_probe(TrafficProbe* probe) {
  probe_ = probe;
  presence_.set_observer(probe);
  if (probe != nullptr) claims_.Publish(probe->publisher());
}

void Switchboard::Route(Time now, Mail sent) {
  std::vector<std::pair<const std::string*, Parcel*>> order;
  for (auto& [participant, parcels] : sent) {
    for (Parcel& parcel : parcels) order.emplace_back(&participant, &parcel);
  }
  // Joining comes first, so that an agent can be written to in the round that it is made.
  std::ranges::stable_sort(order, {}, [](const auto& entry) {
    const wire::Envelope& envelope = entry.second->envelope;
    return std::tuple(!IsJoin(envelope), std::string_view(envelope.from()), envelope.sequence());
  });

  std::string bytes;
  for (const auto& [participant, parcel] : order) {
    const wire::Envelope& envelope = parcel->envelope;
    if (IsJoin(envelope)) Join(*participant, envelope);
    const auto sender = members_.find(envelope.from());
    if (sender == members_.end() || sender->second.participant != *participant) continue;

    envelope.SerializeToString(&bytes);
    Hash(std::as_bytes(std::span(&now, 1)));
    Hash(std::as_bytes(std::span(bytes)));
    for (const Blob& blob : parcel->attachments) Hash(blob.bytes);
    if (bytes.size() > kLargestMessage && envelope.has_message()) {
      Refuse(envelope);
    } else {
      Dispatch(std::move(*parcel));
    }
  }
  if (probe_ != nullptr) claims_.Publish(probe_->publisher());
}

void Switchboard::Dispatch(Parcel parcel) {
  const wire::Envelope& envelope = parcel.envelope;
  const std::string from = envelope.from();
  const std::string to = envelope.to();
  switch (envelope.body_case()) {
    case wire::Envelope::kMessage:
      ++statistics_.messages;
      if (probe_ != nullptr) probe_->OnMessage(to, DecodeMessage(envelope));
      [[fallthrough]];
    case wire::Envelope::kDismissal:
    case wire::Envelope::kSuspension:
    case wire::Envelope::kCall: Deliver(from, to, std::move(parcel)); break;
    case wire::Envelope::kPresence: presence_.Route(DecodePresence(envelope)); break;
    case wire::Envelope::kClaim: claims_.Handle(from, envelope.claim()); break;
    case wire::Envelope::kStop: requested_status_ = envelope.stop().status(); break;
    case wire::Envelope::kListing:
    case wire::Envelope::kCrowding: Announce(envelope); break;
    case wire::Envelope::kMetric:
      if (!statistics_.Measure(envelope.metric().name(), envelope.metric().value())) {
        printer_(from, Channel::kDiagnostic, Statistics::kTooManyMetrics);
      }
      break;
    case wire::Envelope::kLine:
      printer_(from, envelope.line().diagnostic() ? Channel::kDiagnostic : Channel::kOutput,
               envelope.line().text());
      break;
    case wire::Envelope::kMembership:
      if (!IsJoin(envelope)) Leave(envelope);
      break;
    case wire::Envelope::BODY_NOT_SET: break;
  }
}

void Switchboard::Join(const std::string& participant, const wire::Envelope& envelope) {
  const std::string& name = envelope.from();
  const bool is_agent = envelope.membership().kind() == wire::Membership::AGENT_JOINS;
  if (!members_.try_emplace(name, Member{participant, is_agent}).second) {
    printer_(name, Channel::kDiagnostic, participant + " may not use this name, which is taken");
  } else if (is_agent) {
    TellEveryone(envelope);
    presence_.Join(name);
  }
}

void Switchboard::Leave(const wire::Envelope& envelope) {
  members_.erase(envelope.from());
  TellEveryone(envelope);
  presence_.Leave(envelope.from());
  claims_.OnAgentLeft(envelope.from());
}

// It is kept for those who join later.
void Switchboard::Announce(const wire::Envelope& envelope) {
  Member& member = members_.at(envelope.from());
  if (envelope.has_crowding()) {
    member.crowded = envelope.crowding().crowded();
  } else {
    member.listing = envelope;
  }
  TellEveryone(envelope);
}

void Switchboard::TellEveryone(const wire::Envelope& envelope) {
  for (const std::string& participant : participants_)
    undelivered_[participant].push_back({envelope});
}

void Switchboard::Refuse(const wire::Envelope& oversized) {
  Deliver(oversized.to(), oversized.from(),
          Encode(TooLarge(DecodeMessage(oversized), oversized.to())));
}

void Switchboard::Deliver(const std::string& from, const std::string& to, Parcel parcel) {
  parcel.envelope.set_from(from);
  parcel.envelope.set_to(to);
  const auto receiver = members_.find(to);
  if (receiver == members_.end()) return Return(parcel, "gone");
  undelivered_[receiver->second.participant].push_back(std::move(parcel));
}

void Switchboard::Hash(std::span<const std::byte> bytes) {
  XXH3_128bits_update(digest_.get(), bytes.data(), bytes.size());
}

std::string Switchboard::Digest(std::string_view final_state) {
  Hash(std::as_bytes(std::span(final_state)));
  const XXH128_hash_t hash = XXH3_128bits_digest(digest_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace tandem
