#pragma once

#include "agents/platform/parcel.h"
#include "agents/runtime/directory.h"
#include "agents/runtime/message.h"
#include "agents/runtime/presence.h"

// The runtime's types to and from the wire. Decoding throws `LogicError` if a term is malformed.
namespace tandem {

[[nodiscard]] wire::Term Encode(const Term& value);
[[nodiscard]] Term Decode(const wire::Term& encoded);

/// These leave the envelope unaddressed.
[[nodiscard]] Parcel Encode(const Message& message);
[[nodiscard]] Parcel Encode(const PresenceNotice& notice);
[[nodiscard]] Parcel Encode(const Listing& listing);
[[nodiscard]] Parcel Encode(wire::Membership::Kind membership);
[[nodiscard]] Parcel Encode(wire::Claim::Kind kind, const std::string& zone,
                            const std::string& device, std::uint64_t ticket = 0);

[[nodiscard]] Message DecodeMessage(const wire::Envelope& envelope);
[[nodiscard]] PresenceNotice DecodePresence(const wire::Envelope& envelope);
[[nodiscard]] Listing DecodeListing(const wire::Envelope& envelope);

}  // namespace tandem
