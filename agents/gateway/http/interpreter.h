#pragma once

#include <optional>
#include <string>

#include "agents/fipa/acl.h"
#include "agents/gateway/gateway.pb.h"
#include "agents/runtime/message.h"

namespace tandem::gateway {

/// Turns the run's messages into FIPA's, and back. Agents' names are changed, in the content too.
/// AgentSpeak's acts travel as they do over Jason's own bridge to JADE.
class Interpreter {
 public:
  /// `setup` must have its URL, and outlive this.
  explicit Interpreter(const Setup& setup) : setup_(setup) {}

  // `start` is the date at which the run's clock read 0. Each throws `LogicError` for content that
  // cannot be written or read.

  [[nodiscard]] fipa::AclMessage Outward(Message message, const std::string& peer,
                                         fipa::Date start) const;
  /// It has no sender and no receivers.
  [[nodiscard]] Message Inward(const fipa::AclMessage& message, fipa::Date start) const;

  /// Of a peer, or of an agent of this platform.
  [[nodiscard]] fipa::AgentId FullName(const std::string& name) const;
  /// Nothing unless it is a peer's, or of this platform.
  [[nodiscard]] std::optional<std::string> PlainName(const std::string& full) const;

 private:
  [[nodiscard]] Term WithFullNames(const Term& content) const;
  [[nodiscard]] Term WithPlainNames(const Term& content) const;

  const Setup& setup_;
};

}  // namespace tandem::gateway
