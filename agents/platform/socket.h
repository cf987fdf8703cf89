#pragma once

#include <chrono>
#include <functional>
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

/// Only what goes to an observer can fail to be sent.
enum class Delivery : std::uint8_t { kSent, kFull, kGone };

/// What ends a wait early.
struct Interrupt {
  int descriptor = -1;            ///< It is readable when it may be time to stop.
  std::function<bool()> confirm;  ///< Reads it, and says whether it is or has been.

  [[nodiscard]] bool IsRaised() const { return confirm && confirm(); }
};

/// One end of the connection between a run and a participant or an observer.
class Socket {
 public:
  enum class Callers : bool { kParticipants, kObservers };

  struct Listener {
    int pid;
    std::string address;
  };

  /// The run's end, at a new address on this machine. It makes no file, so nothing is left behind,
  /// and it admits only this user's processes.
  static Socket Listen(Callers callers = Callers::kParticipants);
  static Socket Connect(const std::string& address, Callers as = Callers::kParticipants);
  /// A second connection to the same run, which another thread may use. What it has not sent when
  /// it ends is dropped.
  [[nodiscard]] Socket ConnectAgain() const;
  /// This user's processes that listen for observers.
  static std::vector<Listener> FindRuns();

  Socket(Socket&&) noexcept;
  ~Socket();

  [[nodiscard]] const std::string& address() const;

  /// ZeroMQ's own socket, to poll it among others.
  [[nodiscard]] void* handle() const;

  /// Never blocks. `Body` is `wire::ToHub`, `wire::FromHub`, `observed::Command` or
  /// `observed::Bulletin`. Its envelopes must all be among its parcels.
  template <class Body>
  Delivery Send(Packet<Body>& packet);
  template <class Body>
  Delivery Send(Packet<Body>&& packet) {
    return Send(packet);
  }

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
