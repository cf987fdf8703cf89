#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "agents/platform/socket.h"

namespace tandem {

/// An observer's connection to a run.
class ObserverLink {
 public:
  /// What carries it.
  class Line {
   public:
    virtual ~Line() = default;
    [[nodiscard]] virtual bool IsAlive() const = 0;
    virtual void Send(const observed::Command& command) = 0;
    virtual std::optional<observed::Bulletin> Receive(std::chrono::milliseconds timeout) = 0;
  };

  /// To a run on this machine.
  /// @param pid That of the `tandem run`, or none for this user's only one.
  /// @throws std::runtime_error if there is no such run, or there are several to choose from.
  explicit ObserverLink(std::optional<int> pid);
  explicit ObserverLink(std::unique_ptr<Line> line) : line_(std::move(line)) {}

  /// False once the run has ended, however it did.
  [[nodiscard]] bool IsAlive() const { return line_->IsAlive(); }

  void Send(const observed::Command& command) { line_->Send(command); }
  [[nodiscard]] std::optional<observed::Bulletin> Receive(std::chrono::milliseconds timeout) {
    return line_->Receive(timeout);
  }
  /// Sends `command`, and waits for the first bulletin.
  /// @throws std::runtime_error if the run ends first.
  [[nodiscard]] observed::Bulletin Ask(const observed::Command& command);

 private:
  std::unique_ptr<Line> line_;
};

}  // namespace tandem
