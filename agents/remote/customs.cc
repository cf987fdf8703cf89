#include "agents/remote/customs.h"

#include <fmt/format.h>

#include "agents/platform/codec.h"
#include "agents/remote/keys.h"

namespace tandem::remote {
namespace {

void Require(bool condition, const char* fault) {
  if (!condition) throw std::runtime_error(fault);
}

// Whatever the hub or another agent would read must be readable.
void CheckForm(const Parcel& parcel) {
  const wire::Envelope& envelope = parcel.envelope;
  Require(parcel.attachments.empty() || envelope.has_call(), "only a call may have attachments");
  Require(wire::Membership::Kind_IsValid(envelope.membership().kind()) &&
              wire::PresenceNotice::Kind_IsValid(envelope.presence().kind()) &&
              wire::Claim::Kind_IsValid(envelope.claim().kind()),
          "an envelope is of no known kind");
  if (envelope.has_message()) static_cast<void>(DecodeMessage(envelope));
  if (envelope.has_listing()) static_cast<void>(DecodeListing(envelope));
  if (envelope.has_presence()) {
    const Term status = DecodePresence(envelope).presence.status;
    Require(envelope.presence().kind() != wire::PresenceNotice::UPDATE ||
                (status && status.is_ground() && !status.nests_deeply()),
            "a presence has no plain status");
  }
}

// Empty if it is allowed. Services' names have a colon, and agents' have none.
std::string Trespass(const wire::Envelope& envelope, const Passport& passport) {
  const std::string& from = envelope.from();
  const bool is_service = from.find(':') != std::string::npos;
  const bool joins_as_service = envelope.membership().kind() == wire::Membership::SERVICE_JOINS;
  if (from.empty() || is_service != passport.is_device || !IsAmong(from, passport.senders) ||
      (envelope.has_membership() && joins_as_service != is_service)) {
    return fmt::format("speak as '{:.40}'", from);
  }
  if (passport.may_control) return "";
  if (envelope.has_stop()) return "end the run";
  if ((envelope.has_dismissal() || envelope.has_suspension()) &&
      !IsAmong(envelope.to(), passport.senders)) {
    return fmt::format("end, suspend or resume '{:.40}'", envelope.to());
  }
  return "";
}

}  // namespace

std::set<std::string> Screen(Packet<wire::ToHub>& answer, const Passport& passport) {
  wire::ToHub& body = answer.body;
  Require(body.kind_case() != wire::ToHub::KIND_NOT_SET && !body.has_heartbeat(),
          "it answered with nothing");
  Require(!body.has_hello() || body.hello().participant() == passport.participant,
          "it greeted the hub under another name");
  if (answer.parcels.size() > kMostEnvelopesInTurn) {
    throw std::runtime_error(
        fmt::format("it sent over {} envelopes in a turn", kMostEnvelopesInTurn));
  }
  std::set<std::string> trespasses;
  std::erase_if(answer.parcels, [&](const Parcel& parcel) {
    CheckForm(parcel);
    const std::string trespass = Trespass(parcel.envelope, passport);
    if (!trespass.empty()) trespasses.insert(trespass);
    return !trespass.empty();
  });
  const auto is_foreign = [&](const Observation& observation) {
    const bool is_keyed = passport.keyed_topics.contains(observation.topic());
    return !IsAmong(is_keyed ? observation.key() : observation.subject(), passport.subjects);
  };
  auto& observations = *body.mutable_observations();
  observations.erase(std::remove_if(observations.begin(), observations.end(), is_foreign),
                     observations.end());
  return trespasses;
}

}  // namespace tandem::remote
