#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/platform/parcel.h"

namespace tandem {

/// One message of the protocol, with its envelopes taken out and joined to their attachments.
template <class Body>
struct Packet {
  Body body;
  std::vector<Parcel> parcels;
  std::string peer;  ///< At the hub's end: the connection that it came by, or is to go by.
};

/// One end of the connection between the hub and a participant. Only this class knows ZeroMQ.
class Socket {
 public:
  /// The hub's end, at a new address on this machine. It makes no file, so nothing is left behind,
  /// and it admits only this user's processes.
  static Socket Listen();
  static Socket Connect(const std::string& address);

  Socket(Socket&&) noexcept;
  ~Socket();

  [[nodiscard]] const std::string& address() const;

  /// Never blocks. `Body` is `wire::ToHub` or `wire::FromHub`.
  template <class Body>
  void Send(Packet<Body> packet);

  /// Waits for a packet, skipping any that is malformed. Gives nothing if the file descriptor
  /// `interrupt` is readable, or `timeout` passes. A negative value of either means none.
  template <class Body>
  std::optional<Packet<Body>> Receive(int interrupt = -1,
                                      std::chrono::milliseconds timeout = kNoTimeout);

 private:
  static constexpr std::chrono::milliseconds kNoTimeout{-1};

  struct State;
  explicit Socket(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// For a `main` whose process passes frames. It makes the allocator keep their buffers, which it
/// would otherwise take from the kernel afresh, page by page, for every frame.
void ReuseLargeBuffers();

}  // namespace tandem
