#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agents/robot/drivers/bell.h"

namespace tandem::robot {

/// Lines of text over a stream socket. No call blocks, so neither end can hold up the other.
class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// Sends what it can now, and the rest in later calls to `Receive`. `line` has no line break.
  void Send(std::string_view line);
  /// The next whole line, if one has come.
  [[nodiscard]] std::optional<std::string> Receive();
  /// Tells the other end that no more will be sent. It may still answer.
  void HangUp();

  /// Whether `Receive` has found that no more will come.
  [[nodiscard]] bool closed() const { return closed_; }
  /// Whether the other end has stopped taking what is sent.
  [[nodiscard]] bool congested() const { return !unsent_.empty(); }
  /// What to wait for once `Receive` has given nothing.
  [[nodiscard]] pollfd events() const;

 private:
  void Flush();

  Descriptor socket_;
  std::string unsent_;
  std::string unread_;
  bool closed_ = false;
};

}  // namespace tandem::robot
