#include "agents/remote/door.h"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>

namespace tandem::remote {
namespace {

// In milliseconds. Visits have their own signs of life: these only clear dead connections away.
constexpr int kProbePeriod = 5000;
constexpr int kProbeTimeout = 20'000;
constexpr int kTimeForFarewells = 500;
constexpr int kCarriersQueued = 4 * Tether::kWindow;
constexpr std::size_t kMostLogged = 100;

}  // namespace

Door::Door(const Endpoint& where, std::optional<Keyring> keyring, Log log)
    : keyring_(std::move(keyring)), log_(std::move(log)) {
  if (!keyring_ && !where.IsLoopback()) {
    throw std::runtime_error(fmt::format(
        "other machines could reach {}, so listening there takes keys\nhint: make them with "
        "`tandem keys`, and give their folder with --keys",
        where.ToString()));
  }
  const std::string address = where.ForZmq();
  judge_.set(zmq::sockopt::linger, 0);
  judge_.bind("inproc://zeromq.zap.01");
  socket_.set(zmq::sockopt::linger, kTimeForFarewells);
  socket_.set(zmq::sockopt::ipv6, address.find('[') != std::string::npos);
  socket_.set(zmq::sockopt::maxmsgsize, static_cast<std::int64_t>(2 * Tether::kPieceSize));
  socket_.set(zmq::sockopt::rcvhwm, kCarriersQueued);
  socket_.set(zmq::sockopt::heartbeat_ivl, kProbePeriod);
  socket_.set(zmq::sockopt::heartbeat_timeout, kProbeTimeout);
  if (keyring_) {
    socket_.set(zmq::sockopt::zap_domain, "tandem");
    socket_.set(zmq::sockopt::curve_server, true);
    socket_.set(zmq::sockopt::curve_secretkey, keyring_->secret);
  }
  try {
    socket_.bind(address);
  } catch (const zmq::error_t& error) {
    throw std::runtime_error(
        fmt::format("cannot listen at {}: {}", where.ToString(), error.what()));
  }
  endpoint_ = Endpoint::Parse(socket_.get(zmq::sockopt::last_endpoint));
}

std::vector<zmq::pollitem_t> Door::PollItems() {
  return {{socket_.handle(), 0, ZMQ_POLLIN},
          {judge_.handle(), 0, ZMQ_POLLIN},
          {monitor_.handle(), 0, ZMQ_POLLIN}};
}

Rights Door::RightsOf(const Caller& caller) const {
  return keyring_ ? keyring_->grants.at(caller.holder).rights : Rights{{"*"}, {"*"}, true, true};
}

std::set<int> Door::Attend() {
  for (zmq::multipart_t request; request.recv(judge_, ZMQ_DONTWAIT);) JudgeKey(request);
  std::set<int> closed;
  while (const std::optional<Monitor::Event> event = monitor_.Take()) {
    if (event->kind == ZMQ_EVENT_DISCONNECTED) closed.insert(static_cast<int>(event->value));
    if (event->kind == ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL) {
      LogOnce(keyring_ ? "Turned away a caller with no key, or with one for another run."
                       : "Turned away a caller with a key, since this run has none.");
    }
  }
  return closed;
}

// ZeroMQ's RFC 27 has the frames of the question and of the answer.
void Door::JudgeKey(zmq::multipart_t& request) {
  constexpr std::size_t kId = 1;
  constexpr std::size_t kHost = 3;
  constexpr std::size_t kKey = 6;
  std::string key(40, ' ');
  if (request.size() > kKey && request[kKey].size() == 32) {
    zmq_z85_encode(key.data(), request[kKey].data<std::uint8_t>(), request[kKey].size());
  }
  std::string holder;
  for (const auto& [name, grant] : keyring_->grants) {
    if (grant.public_key == key && !barred_.contains(name)) holder = name;
  }
  if (holder.empty()) {
    LogOnce(fmt::format("Turned away a caller at {}, whose key has no grant.",
                        request[kHost].to_string()));
  }
  zmq::multipart_t answer;
  for (const std::string& frame : std::array<std::string, 6>{
           "1.0", request[kId].to_string(), holder.empty() ? "400" : "200", "", holder, ""}) {
    answer.addstr(frame);
  }
  answer.send(judge_);
}

std::optional<Knock> Door::Receive() {
  zmq::multipart_t frames;
  if (!frames.recv(socket_, ZMQ_DONTWAIT)) return std::nullopt;
  zmq::message_t& body = frames[frames.size() - 1];
  const auto property = [&](const char* name) {
    const char* value = zmq_msg_gets(body.handle(), name);
    return std::string(value != nullptr ? value : "");
  };
  Knock knock{{keyring_ ? property("User-Id") : "", property("Peer-Address"), frames[0].to_string(),
               zmq_msg_get(body.handle(), ZMQ_SRCFD)}};
  const bool is_known = !keyring_ || keyring_->grants.contains(knock.caller.holder);
  if (!is_known || barred_.contains(knock.caller.identity())) {
    HangUp(knock.caller.descriptor);
    return std::nullopt;
  }
  if (frames.size() != 2 ||
      !knock.carrier.emplace().ParseFromArray(body.data(), static_cast<int>(body.size()))) {
    knock.carrier.reset();
  }
  return knock;
}

void Door::Send(const Caller& caller, const wire::Carrier& carrier) {
  std::array frames = {zmq::message_t(caller.route), zmq::message_t(carrier.SerializeAsString())};
  static_cast<void>(zmq::send_multipart(socket_, frames, zmq::send_flags::dontwait));
}

// It is cut off at its next word, so that the reason can reach it first.
void Door::Bar(const Caller& caller) { barred_.insert(caller.identity()); }

// ZeroMQ cannot be asked to close one connection. The descriptor may since have been given to
// another, which then mends itself.
void Door::HangUp(int descriptor) const {
  sockaddr_in6 own{};
  socklen_t size = sizeof own;
  int is_listening = 1;
  socklen_t flag_size = sizeof is_listening;
  getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &is_listening, &flag_size);
  if (is_listening == 0 && getsockname(descriptor, reinterpret_cast<sockaddr*>(&own), &size) == 0 &&
      own.sin6_family != AF_UNIX && ntohs(own.sin6_port) == endpoint_.port) {
    shutdown(descriptor, SHUT_RDWR);
  }
}

void Door::LogOnce(const std::string& line) {
  if (logged_.size() < kMostLogged && logged_.insert(line).second) log_(line);
}

}  // namespace tandem::remote
