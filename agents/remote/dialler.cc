#include "agents/remote/dialler.h"

#include <random>

#include <fmt/format.h>

#include "agents/remote/monitor.h"
#include "agents/runtime/time.h"

namespace tandem::remote {
namespace {

using WallClock = std::chrono::steady_clock;

// In milliseconds. TCP's own retries grow further and further apart.
constexpr int kConnectTimeout = 500;
constexpr int kHandshakeTimeout = 1500;
constexpr int kTimeForFarewell = 300;
// A run that cannot read our greeting says nothing, and hangs up.
constexpr int kMostRebuffs = 5;

}  // namespace

struct Dialler::Network {
  zmq::context_t context;
  zmq::socket_t socket;
  std::optional<Monitor> monitor;
};

Dialler::Dialler(const Endpoint& run, std::optional<Key> key, std::string name, Log log)
    : address_(run.ForZmq()),
      key_(std::move(key)),
      log_(std::move(log)),
      network_(std::make_unique<Network>()) {
  if (!key_ && !run.IsLoopback()) {
    throw std::runtime_error(
        fmt::format("{} is on a network, so it takes a key\nhint: make one there with `tandem "
                    "keys`, and give it with --key",
                    run.host));
  }
  std::random_device random;
  heading_.set_protocol(kProtocolVersion);
  heading_.set_visit(std::uniform_int_distribution<std::uint64_t>()(random));
  heading_.set_name(std::move(name));
  Dial();
}

Dialler::~Dialler() {
  if (!is_up_ || ending_) return;
  wire::Carrier farewell;
  farewell.set_farewell("");
  Transmit(std::move(farewell));
  network_->socket.set(zmq::sockopt::linger, kTimeForFarewell);
}

// Each connection has a socket of its own, so that nothing stale is left in a queue.
void Dialler::Dial() {
  auto& [context, socket, monitor] = *network_;
  monitor.reset();
  socket = zmq::socket_t(context, zmq::socket_type::dealer);
  socket.set(zmq::sockopt::linger, 0);
  socket.set(zmq::sockopt::ipv6, address_.find('[') != std::string::npos);
  socket.set(zmq::sockopt::connect_timeout, kConnectTimeout);
  socket.set(zmq::sockopt::handshake_ivl, kHandshakeTimeout);
  if (key_) {
    socket.set(zmq::sockopt::curve_serverkey, key_->run_public);
    socket.set(zmq::sockopt::curve_publickey, key_->own_public);
    socket.set(zmq::sockopt::curve_secretkey, key_->own_secret);
  }
  heading_.set_connection(heading_.connection() + 1);
  monitor.emplace(context, socket, std::to_string(heading_.connection()));
  socket.connect(address_);
  is_up_ = false;
}

void Dialler::Redial(const std::string& cause) {
  if (has_heard_ && !std::exchange(is_lost_, true))
    log_("The link to the run is lost: " + cause + '.');
  Dial();
}

void Dialler::Send(const wire::Consignment& consignment) {
  tether_.Queue(consignment);
  if (!is_up_) return;
  for (wire::Carrier& carrier : tether_.TakeDue(WallClock::now())) Transmit(std::move(carrier));
}

void Dialler::Transmit(wire::Carrier carrier) {
  carrier.MergeFrom(heading_);
  network_->socket.send(zmq::message_t(carrier.SerializeAsString()), zmq::send_flags::dontwait);
}

std::vector<wire::Consignment> Dialler::Pump() {
  std::vector<wire::Consignment> come;
  for (zmq::message_t frame; !ending_ && network_->socket.recv(frame, zmq::recv_flags::dontwait);) {
    wire::Carrier carrier;
    if (!carrier.ParseFromArray(frame.data(), static_cast<int>(frame.size()))) continue;
    if (std::exchange(is_lost_, false)) {
      log_(fmt::format("The link to the run is back, after {:.1f} s.", ToSeconds(silence())));
    }
    heard_at_ = WallClock::now();
    has_heard_ = true;
    if (carrier.has_farewell()) {
      ending_ = carrier.farewell();
    } else if (auto consignment = tether_.Hear(carrier).consignment) {
      come.push_back(std::move(*consignment));
    }
  }
  if (!ending_) Attend();
  if (is_up_ && !ending_) {
    for (wire::Carrier& carrier : tether_.TakeDue(WallClock::now())) Transmit(std::move(carrier));
  }
  return come;
}

void Dialler::Attend() {
  while (const std::optional<Monitor::Event> event = network_->monitor->Take()) {
    if (event->kind == ZMQ_EVENT_HANDSHAKE_SUCCEEDED) {
      is_up_ = true;
      connected_at_ = WallClock::now();
      tether_.Rewind();
    } else if (event->kind == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH) {
      ending_ = "the run does not accept this key";
    } else if (event->kind != ZMQ_EVENT_DISCONNECTED) {
      const bool may_be_chance = event->kind == ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL;
      if (may_be_chance && (has_heard_ || ++rebuffs_ < kMostRebuffs)) continue;
      ending_ = key_ ? "the run hangs up: this key was made for another, or it uses no keys"
                     : "the run hangs up: it takes a key\nhint: give one with --key";
    } else if (is_up_ && (network_->socket.get(zmq::sockopt::events) & ZMQ_POLLIN) == 0) {
      return Redial("the connection was closed");
    }
  }
  if (is_up_ && WallClock::now() - std::max(heard_at_, connected_at_) > kLinkSilence) {
    Redial(fmt::format("nothing has come for {} s", kLinkSilence.count()));
  }
}

void Dialler::Wait(std::chrono::milliseconds most, void* socket, int descriptor) {
  std::vector<zmq::pollitem_t> items = {{network_->socket.handle(), 0, ZMQ_POLLIN},
                                        {network_->monitor->handle(), 0, ZMQ_POLLIN}};
  if (socket != nullptr) items.push_back({socket, 0, ZMQ_POLLIN});
  if (descriptor >= 0) items.push_back({nullptr, descriptor, ZMQ_POLLIN});
  zmq_poll(items.data(), static_cast<int>(items.size()),
           std::min(most, Tether::kPulsePeriod / 4).count());
}

WallTime::duration Dialler::silence() const { return WallClock::now() - heard_at_; }

}  // namespace tandem::remote
