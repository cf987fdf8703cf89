#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "agents/platform/socket.h"

namespace tandem {

/// An observer's connection to a run on this machine.
class ObserverLink {
 public:
  /// @param pid That of the `tandem run`, or none for this user's only one.
  /// @throws std::runtime_error if there is no such run, or there are several to choose from.
  explicit ObserverLink(std::optional<int> pid);

  [[nodiscard]] int pid() const { return run_.pid; }
  /// False once the run has ended, however it did.
  [[nodiscard]] bool IsAlive() const;

  void Send(const observed::Command& command) { socket_.Send<observed::Command>({command}); }
  [[nodiscard]] std::optional<observed::Bulletin> Receive(std::chrono::milliseconds timeout);
  /// Sends `command`, and waits for the first bulletin.
  /// @throws std::runtime_error if the run ends first.
  [[nodiscard]] observed::Bulletin Ask(const observed::Command& command);

 private:
  Socket::Listener run_;
  Socket socket_;
};

}  // namespace tandem
