#pragma once

#include <optional>

#include "agents/platform/hub_link.h"
#include "agents/robot/cell/setup.h"

namespace tandem::robot {

/// Lets the process that serves the arms outlive the hub for a moment, to stop them, say why, and
/// write the report in the hub's place.
class Executor {
 public:
  /// Without a will it does nothing. Make it on the main thread.
  explicit Executor(std::optional<WorldSetup::Will> will);

  /// If the hub has died, closes `world` and ends the process.
  void ActIfBereaved(Participant& world) const;

 private:
  std::optional<WorldSetup::Will> will_;
};

}  // namespace tandem::robot
