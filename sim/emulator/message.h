#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

// The arm, the pump and the Hand each take requests over TCP, in dialects of one protocol.
namespace tandem::emulator {

struct Dialect {
  std::uint16_t port;
  std::uint16_t version;
  std::size_t command_bytes;                ///< The width of the first field of a header.
  std::size_t status_bytes;                 ///< The width of the first field of a reply's body.
  std::span<const std::size_t> body_bytes;  ///< For each command. The first is always Connect.
};

/// Whom a reply goes to, and what it answers.
struct Ticket {
  int client = 0;
  std::uint32_t command = 0;
  std::uint32_t id = 0;
};

/// Its command is one of the dialect's, and its body has that command's size.
struct Request {
  Ticket ticket;
  std::string body;
};

struct Reply {
  template <class Status>
  Reply(const Ticket& to, Status outcome, std::string more = {})
      : ticket(to), status(static_cast<std::uint16_t>(outcome)), rest(std::move(more)) {}

  Ticket ticket;
  std::uint16_t status;
  std::string rest;
};

}  // namespace tandem::emulator
