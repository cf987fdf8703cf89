#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "agents/observation/publisher.h"
#include "agents/platform/wire.pb.h"

namespace tandem {

/// The version of `wire.proto`. A participant that speaks another is refused.
inline constexpr std::uint32_t kProtocolVersion = 1;

/// The most bytes that a message may take on the wire.
inline constexpr std::size_t kLargestMessage = std::size_t{16} << 20;

/// Bytes that are shared rather than copied, such as an image.
struct Blob {
  std::shared_ptr<const void> owner;
  std::span<const std::byte> bytes;
};

/// An envelope with its attachments, which pass through the hub without being copied.
struct Parcel {
  wire::Envelope envelope;
  std::vector<Blob> attachments;
};

/// Where the agents and services of a process put what they send.
class Outbox {
 public:
  /// It leaves at the end of this turn, and arrives in the next round.
  virtual void Post(const std::string& from, const std::string& to, Parcel parcel) = 0;

  /// Whether anything is waiting to leave.
  [[nodiscard]] virtual bool has_posted() const = 0;

  /// For what is meant for observers, which is no part of the run.
  [[nodiscard]] Publisher& publisher() { return publisher_; }

 protected:
  ~Outbox() = default;

 private:
  Publisher publisher_;
};

}  // namespace tandem
