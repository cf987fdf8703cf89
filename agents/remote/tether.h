#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/platform/socket.h"
#include "agents/remote/remote.pb.h"

namespace tandem::remote {

using WallTime = std::chrono::steady_clock::time_point;
/// Is given one line for the user.
using Log = std::function<void(const std::string&)>;

/// A link that has carried nothing for this long counts as lost.
inline constexpr std::chrono::seconds kLinkSilence(1);

/// One end of a stream of consignments, each of which arrives once and in order, however often the
/// connection under it breaks. They go in small pieces, so that signs of life get through between.
class Tether {
 public:
  static constexpr std::size_t kPieceSize = std::size_t{64} << 10;
  /// How many pieces may be on their way.
  static constexpr std::size_t kWindow = 16;
  static constexpr std::size_t kLargestConsignment = std::size_t{256} << 20;
  static constexpr std::chrono::milliseconds kPulsePeriod{200};

  struct Heard {
    bool is_progress = false;  ///< Whether it brought or acknowledged a new piece.
    std::optional<wire::Consignment> consignment;
  };

  void Queue(const wire::Consignment& consignment);
  /// What is to be sent now. That is something at least every `kPulsePeriod`.
  [[nodiscard]] std::vector<wire::Carrier> TakeDue(WallTime now);
  /// @throws std::runtime_error if the other end has broken the rules.
  [[nodiscard]] Heard Hear(const wire::Carrier& carrier);
  /// There is a new connection, so whatever is not acknowledged is to be sent again.
  void Rewind();

  /// How many pieces are yet to be acknowledged.
  [[nodiscard]] std::size_t backlog() const { return kept_.size(); }

 private:
  std::deque<wire::Carrier> kept_;
  std::uint64_t acknowledged_ = 0;  // These two count what it has sent.
  std::uint64_t sent_ = 0;
  std::uint64_t received_ = 0;  // And these what it has had.
  std::uint64_t confirmed_ = 0;
  std::string gathered_;
  WallTime pulse_due_;
};

/// Moves a packet's envelopes and their attachments into a consignment, and back.
template <class Body>
void Stow(Packet<Body> packet, Body& body, wire::Consignment& consignment) {
  body = std::move(packet.body);
  for (Parcel& parcel : packet.parcels) {
    for (const Blob& blob : parcel.attachments) {
      consignment.add_attachments(blob.bytes.data(), blob.bytes.size());
    }
    parcel.envelope.set_attachments(parcel.attachments.size());
    *body.add_envelopes() = std::move(parcel.envelope);
  }
}

/// @throws std::runtime_error if an attachment is missing.
template <class Body>
[[nodiscard]] Packet<Body> Unstow(Body& body, wire::Consignment& consignment) {
  Packet<Body> packet{std::move(body)};
  int next = 0;
  for (wire::Envelope& envelope : *packet.body.mutable_envelopes()) {
    Parcel& parcel = packet.parcels.emplace_back(Parcel{std::move(envelope)});
    while (parcel.attachments.size() < parcel.envelope.attachments()) {
      if (next == consignment.attachments_size())
        throw std::runtime_error("an attachment is missing");
      const auto owner =
          std::make_shared<std::string>(std::move(*consignment.mutable_attachments(next++)));
      parcel.attachments.push_back({owner, std::as_bytes(std::span(*owner))});
    }
  }
  packet.body.clear_envelopes();
  return packet;
}

}  // namespace tandem::remote
