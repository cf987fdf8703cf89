#pragma once

#include <cstring>
#include <optional>
#include <string>

#include <zmq_addon.hpp>

namespace tandem::remote {

/// Tells what becomes of a ZeroMQ socket's connections.
class Monitor {
 public:
  struct Event {
    std::uint16_t kind = 0;   ///< Such as `ZMQ_EVENT_DISCONNECTED`.
    std::uint32_t value = 0;  ///< For that one, the connection's file descriptor.
  };

  /// `watched` must outlive it. `label` must be new to the context.
  Monitor(zmq::context_t& context, zmq::socket_t& watched, const std::string& label)
      : watched_(watched), events_(context, zmq::socket_type::pair) {
    constexpr int kKinds = ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_SUCCEEDED |
                           ZMQ_EVENT_HANDSHAKE_FAILED_AUTH | ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                           ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL;
    const std::string address = "inproc://" + label;
    if (zmq_socket_monitor(watched.handle(), address.c_str(), kKinds) != 0) throw zmq::error_t();
    events_.connect(address);
  }
  // ZeroMQ's own thread would block for good on an event that nobody is there to take.
  ~Monitor() { zmq_socket_monitor(watched_.handle(), nullptr, 0); }
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;

  [[nodiscard]] void* handle() { return events_.handle(); }

  /// Never blocks.
  std::optional<Event> Take() {
    zmq::multipart_t frames;
    if (!frames.recv(events_, ZMQ_DONTWAIT)) return std::nullopt;
    Event event;
    std::memcpy(&event.kind, frames[0].data(), sizeof event.kind);
    std::memcpy(&event.value, frames[0].data<char>() + sizeof event.kind, sizeof event.value);
    return event;
  }

 private:
  zmq::socket_t& watched_;
  zmq::socket_t events_;
};

}  // namespace tandem::remote
