#include "agents/platform/socket.h"

#include <fstream>
#include <iterator>
#include <map>
#include <random>

#include <fmt/format.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq_addon.hpp>

#include "agents/logic/listeners.h"

namespace tandem {
namespace {

// Long enough for a last word to leave, and bounded in case the other end has gone.
constexpr int kLingerMilliseconds = 500;
// At each end. Together they are about two seconds of a run.
constexpr int kBulletinsQueued = 64;
constexpr std::chrono::milliseconds kBriefWait(2);
constexpr std::string_view kObserverPrefix = "@tandem-watch-";

zmq::message_t Share(const Blob& blob) {
  const auto release = [](void* /*data*/, void* held) { delete static_cast<Blob*>(held); };
  return {const_cast<std::byte*>(blob.bytes.data()), blob.bytes.size(), release, new Blob(blob)};
}

Blob Adopt(zmq::message_t frame) {
  const auto owner = std::make_shared<zmq::message_t>(std::move(frame));
  return {owner, {owner->data<std::byte>(), owner->size()}};
}

template <class Body>
constexpr bool kHasEnvelopes = requires(Body body) { body.envelopes(); };

template <class Body>
bool TakeOutParcels(Packet<Body>& packet, std::span<zmq::message_t> frames) {
  std::size_t next = 1;
  packet.parcels.reserve(packet.body.envelopes_size());
  for (wire::Envelope& envelope : *packet.body.mutable_envelopes()) {
    if (envelope.attachments() > frames.size() - next) return false;
    Parcel& parcel = packet.parcels.emplace_back(Parcel{std::move(envelope)});
    while (parcel.attachments.size() < parcel.envelope.attachments()) {
      parcel.attachments.push_back(Adopt(std::move(frames[next++])));
    }
  }
  packet.body.clear_envelopes();
  return true;
}

// The envelopes are only lent to the body, so that none is copied and the sender may keep them.
template <class Body>
std::vector<zmq::message_t> Pack(Packet<Body>& packet) {
  std::vector<zmq::message_t> frames(1);
  Cleanup take_back;
  if constexpr (kHasEnvelopes<Body>) {
    auto& lent = *packet.body.mutable_envelopes();
    take_back = Cleanup([&] { lent.UnsafeArenaExtractSubrange(0, lent.size(), nullptr); });
    for (Parcel& parcel : packet.parcels) {
      for (const Blob& blob : parcel.attachments) frames.push_back(Share(blob));
      parcel.envelope.set_attachments(parcel.attachments.size());
      lent.UnsafeArenaAddAllocated(&parcel.envelope);
    }
  }
  frames[0].rebuild(packet.body.ByteSizeLong());
  packet.body.SerializeWithCachedSizesToArray(frames[0].data<std::uint8_t>());
  return frames;
}

template <class Body>
std::optional<Packet<Body>> Unpack(std::span<zmq::message_t> frames) {
  Packet<Body> packet;
  if (frames.empty() || !packet.body.ParseFromArray(frames[0].data(), frames[0].size())) {
    return std::nullopt;
  }
  if constexpr (kHasEnvelopes<Body>) {
    if (!TakeOutParcels(packet, frames)) return std::nullopt;
  }
  return packet;
}

}  // namespace

struct Socket::State {
  State(zmq::socket_type type, std::string where,
        std::shared_ptr<zmq::context_t> shared = std::make_shared<zmq::context_t>())
      : context(std::move(shared)),
        socket(*context, type),
        address(std::move(where)),
        is_hub(type == zmq::socket_type::router) {
    socket.set(zmq::sockopt::linger, kLingerMilliseconds);
  }

  bool Take(std::vector<zmq::message_t>& frames, std::chrono::milliseconds patience) {
    socket.set(zmq::sockopt::rcvtimeo, static_cast<int>(patience.count()));
    try {
      return zmq::recv_multipart(socket, std::back_inserter(frames)).has_value();
    } catch (const zmq::error_t& error) {
      if (error.num() != EINTR) throw;  // As when a debugger attaches.
      return false;
    }
  }

  std::shared_ptr<zmq::context_t> context;
  zmq::socket_t socket;
  std::string address;
  bool is_hub;
};

Socket::Socket(std::unique_ptr<State> state) : state_(std::move(state)) {}
Socket::Socket(Socket&&) noexcept = default;
Socket::~Socket() = default;

Socket Socket::Listen(Callers callers) {
  const std::string_view prefix = callers == Callers::kObservers ? kObserverPrefix : "@tandem-";
  auto state = std::make_unique<State>(
      zmq::socket_type::router,
      fmt::format("ipc://{}{}-{:08x}", prefix, getpid(), std::random_device()()));
  if (callers == Callers::kObservers) {
    state->socket.set(zmq::sockopt::router_mandatory, true);
    state->socket.set(zmq::sockopt::sndhwm, kBulletinsQueued);
  }
  // An abstract socket has no file, and so no permissions: the kernel says who is calling instead.
  const uid_t user = geteuid();
  if (zmq_setsockopt(state->socket.handle(), ZMQ_IPC_FILTER_UID, &user, sizeof user) != 0) {
    throw zmq::error_t();
  }
  state->socket.bind(state->address);
  return Socket(std::move(state));
}

Socket Socket::Connect(const std::string& address, Callers as) {
  auto state = std::make_unique<State>(zmq::socket_type::dealer, address);
  if (as == Callers::kObservers) state->socket.set(zmq::sockopt::rcvhwm, kBulletinsQueued);
  state->socket.connect(address);
  return Socket(std::move(state));
}

Socket Socket::ConnectAgain() const {
  auto state = std::make_unique<State>(zmq::socket_type::dealer, address(), state_->context);
  state->socket.set(zmq::sockopt::linger, 0);
  state->socket.connect(address());
  return Socket(std::move(state));
}

// The kernel lists a socket's name at the end of a line, once more for each connection to it.
std::vector<Socket::Listener> Socket::FindRuns() {
  std::map<int, std::string> addresses;
  std::ifstream table("/proc/net/unix");
  for (std::string line; std::getline(table, line);) {
    const std::string name = line.substr(line.rfind(' ') + 1);
    if (!name.starts_with(kObserverPrefix)) continue;
    const int pid = std::atoi(name.c_str() + kObserverPrefix.size());
    struct stat process{};
    if (stat(fmt::format("/proc/{}", pid).c_str(), &process) == 0 && process.st_uid == geteuid()) {
      addresses[pid] = "ipc://" + name;
    }
  }
  std::vector<Listener> runs;
  for (const auto& [pid, address] : addresses) runs.push_back({pid, address});
  return runs;
}

const std::string& Socket::address() const { return state_->address; }

void* Socket::handle() const { return state_->socket.handle(); }

template <class Body>
Delivery Socket::Send(Packet<Body>& packet) {
  std::vector<zmq::message_t> frames = Pack(packet);
  if (state_->is_hub) frames.emplace(frames.begin(), packet.peer);
  try {
    const bool sent =
        zmq::send_multipart(state_->socket, frames, zmq::send_flags::dontwait).has_value();
    return sent ? Delivery::kSent : Delivery::kFull;
  } catch (const zmq::error_t& error) {
    if (error.num() != EHOSTUNREACH) throw;
    return Delivery::kGone;
  }
}

template <class Body>
std::optional<Packet<Body>> Socket::Receive(int interrupt, std::chrono::milliseconds timeout) {
  std::array<zmq::pollitem_t, 2> items = {
      {{state_->socket.handle(), 0, ZMQ_POLLIN, 0}, {nullptr, interrupt, ZMQ_POLLIN, 0}}};
  while (true) {
    // Most waits are brief, and `zmq_poll` would double their system calls.
    const auto brief = timeout == kNoTimeout ? kBriefWait : std::min(timeout, kBriefWait);
    std::vector<zmq::message_t> frames;
    if (!state_->Take(frames, brief)) {
      if (timeout == brief) return std::nullopt;
      const int ready = zmq_poll(items.data(), interrupt >= 0 ? 2 : 1, (timeout - brief).count());
      if (ready < 0 && zmq_errno() != EINTR) throw zmq::error_t();
      if (ready == 0 || items[1].revents != 0) return std::nullopt;
      continue;
    }
    auto packet = Unpack<Body>(std::span(frames).subspan(state_->is_hub ? 1 : 0));
    if (!packet) continue;
    if (state_->is_hub) packet->peer = frames[0].to_string();
    return packet;
  }
}

void ReuseLargeBuffers() {
  constexpr int kLargestKept = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestKept);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestKept);
}

template Delivery Socket::Send(Packet<wire::ToHub>&);
template Delivery Socket::Send(Packet<wire::FromHub>&);
template Delivery Socket::Send(Packet<observed::Command>&);
template Delivery Socket::Send(Packet<observed::Bulletin>&);
template std::optional<Packet<observed::Command>> Socket::Receive(int, std::chrono::milliseconds);
template std::optional<Packet<observed::Bulletin>> Socket::Receive(int, std::chrono::milliseconds);
template std::optional<Packet<wire::ToHub>> Socket::Receive(int, std::chrono::milliseconds);
template std::optional<Packet<wire::FromHub>> Socket::Receive(int, std::chrono::milliseconds);

}  // namespace tandem
