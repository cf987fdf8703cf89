#pragma once

#include <memory>
#include <optional>

#include "agents/observation/control.pb.h"

namespace tandem::viewer {

/// The viewer's line to a live run.
class RunLink {
 public:
  virtual ~RunLink() = default;

  /// Sends `command`, and waits for the first bulletin.
  /// @throws std::runtime_error if the run ends first.
  [[nodiscard]] virtual observed::Bulletin Ask(const observed::Command& command) = 0;
  virtual void Send(const observed::Command& command) = 0;
  /// Never blocks.
  [[nodiscard]] virtual std::optional<observed::Bulletin> Receive() = 0;
  [[nodiscard]] virtual bool IsAlive() const = 0;
};

/// Finds a run on this machine, and tells it nothing yet.
/// @param pid That of the `tandem run`, or none for this user's only one.
/// @throws std::runtime_error if there is no such run, or there are several to choose from.
[[nodiscard]] std::unique_ptr<RunLink> FindRun(std::optional<int> pid);

}  // namespace tandem::viewer
