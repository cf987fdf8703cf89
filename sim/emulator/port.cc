#include "sim/emulator/port.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <sys/socket.h>

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

constexpr std::size_t kMostClients = 16;
constexpr std::uint32_t kConnect = 0;

enum class Greeting : std::uint8_t { kWelcome, kWrongVersion };

using Buffer = std::array<char, 4096>;  // Larger than any message to a device.

}  // namespace

Port::Port(const std::string& address, const Dialect& dialect)
    : dialect_(dialect),
      listener_(Listen(address, dialect.port)),
      datagrams_(OpenDatagramSocket(address)) {}

std::size_t Port::header_bytes() const {
  return dialect_.command_bytes + 2 * sizeof(std::uint32_t);
}

void Port::Watch(Poller& poller) const {
  poller.Watch(listener_);
  for (const auto& [number, client] : clients_) poller.Watch(client.socket);
}

std::vector<Request> Port::TakeRequests(const Poller& poller) {
  std::vector<Request> requests;
  for (auto entry = clients_.begin(); entry != clients_.end();) {
    auto& [number, client] = *entry;
    const bool stays = !poller.IsReady(client.socket) || Read(number, client, requests);
    entry = stays ? std::next(entry) : clients_.erase(entry);
  }
  if (poller.IsReady(listener_)) Admit();
  return requests;
}

void Port::Admit() {
  Client client{};
  client.socket = Accept(listener_, client.states_to);
  if (!client.socket || unplugged_) return;
  if (clients_.size() == kMostClients) {
    // Those that never say a word must not keep the others out.
    const auto silent =
        std::ranges::find_if(clients_, [](const auto& entry) { return !entry.second.connected; });
    if (silent == clients_.end()) return;
    clients_.erase(silent);
  }
  clients_.emplace(++clients_admitted_, std::move(client));
}

bool Port::Read(int number, Client& client, std::vector<Request>& requests) {
  Buffer buffer;
  const ssize_t count = recv(client.socket.number(), buffer.data(), buffer.size(), 0);
  if (count <= 0) return count < 0 && errno == EAGAIN;
  client.unread.append(buffer.data(), count);

  while (client.unread.size() >= header_bytes()) {
    Ticket ticket{.client = number};
    std::uint32_t size = 0;
    std::memcpy(&ticket.command, client.unread.data(), dialect_.command_bytes);
    UnpackFields(std::string_view(client.unread).substr(dialect_.command_bytes), ticket.id, size);
    if (ticket.command >= dialect_.body_bytes.size() ||
        size != header_bytes() + dialect_.body_bytes[ticket.command] ||
        client.connected == (ticket.command == kConnect)) {
      return false;
    }
    if (client.unread.size() < size) break;

    Request request{ticket, client.unread.substr(header_bytes(), size - header_bytes())};
    client.unread.erase(0, size);
    if (client.connected) {
      requests.push_back(std::move(request));
    } else if (!Greet(client, request)) {
      return false;
    }
  }
  return true;
}

// A client of another version is left to hang up, because a reset could overtake the reply.
bool Port::Greet(Client& client, const Request& connect) {
  std::uint16_t version = 0;
  std::uint16_t udp_port = 0;
  UnpackFields(connect.body, version, udp_port);
  client.states_to.sin_port = htons(udp_port);
  client.connected = version == dialect_.version;
  const Greeting greeting = client.connected ? Greeting::kWelcome : Greeting::kWrongVersion;
  return udp_port != 0 && Write(client, {connect.ticket, greeting, PackFields(dialect_.version)});
}

bool Port::Write(const Client& client, const Reply& reply) const {
  const std::string body = PackFields(reply.status).substr(0, dialect_.status_bytes) + reply.rest;
  const auto size = static_cast<std::uint32_t>(header_bytes() + body.size());
  const std::string message = PackFields(reply.ticket.command).substr(0, dialect_.command_bytes) +
                              PackFields(reply.ticket.id, size) + body;
  return send(client.socket.number(), message.data(), size, MSG_NOSIGNAL) == size;
}

void Port::Send(const Reply& reply) {
  const auto found = clients_.find(reply.ticket.client);
  if (found != clients_.end() && !Write(found->second, reply)) clients_.erase(found);
}

std::optional<std::string> Port::TakeDatagram(const Poller& poller, std::optional<int> client) {
  if (!poller.IsReady(datagrams_)) return std::nullopt;
  Buffer buffer;
  sockaddr_in sender{};
  socklen_t size = sizeof(sender);
  const ssize_t count = recvfrom(datagrams_.number(), buffer.data(), buffer.size(), 0,
                                 reinterpret_cast<sockaddr*>(&sender), &size);
  const auto found = client ? clients_.find(*client) : clients_.end();
  if (count < 0 || found == clients_.end() || sender.sin_port != found->second.states_to.sin_port) {
    return std::nullopt;
  }
  return std::string(buffer.data(), count);
}

void Port::SendState(int client, std::string_view state) {
  const auto found = clients_.find(client);
  if (found == clients_.end() || !found->second.connected) return;
  const sockaddr_in& to = found->second.states_to;
  sendto(datagrams_.number(), state.data(), state.size(), 0, reinterpret_cast<const sockaddr*>(&to),
         sizeof(to));
}

void Port::SendStateToAll(std::string_view state) {
  for (const auto& [number, client] : clients_) SendState(number, state);
}

void Port::SetUnplugged(bool unplugged) {
  unplugged_ = unplugged;
  if (unplugged) clients_.clear();
}

void Port::SetVersion(std::uint16_t version) {
  if (std::exchange(dialect_.version, version) != version) clients_.clear();
}

// In this order, because a client answers one state before it reads the next.
bool Port::HasDatagramInFlight(int client) const {
  return HasUnreadDatagrams(ntohs(clients_.at(client).states_to.sin_port)) ||
         recv(datagrams_.number(), nullptr, 0, MSG_PEEK) >= 0;
}

}  // namespace tandem::emulator
