#pragma once

#include "agents/bdi/action.h"
#include "agents/runtime/task.h"

namespace tandem {

/// A world as one agent meets it: what the agent perceives, and what its external actions do.
class Situation {
 public:
  virtual ~Situation() = default;

  /// Whether `Perceive` may have anything to do. Whatever makes it so must wake the agent.
  [[nodiscard]] virtual bool has_news() const = 0;
  /// Brings the agent's beliefs up to date.
  virtual void Perceive() = 0;
  /// Carries out a step that names no action of the agent's own, such as `move(north)`.
  virtual Task<Outcome> Act(ActionCall call) = 0;
};

}  // namespace tandem
