#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/runtime/fiber.h"

namespace tandem {

class Intention;

/// Runs `task`, and sets `outcome` to what it gives, or to the failure that its exception comes to.
Task<> CaptureOutcome(Task<Outcome> task, std::optional<Outcome>& outcome);

/// The actions that are taking time, at most one for each intention. Those that only sleep cost
/// nothing until they are due.
class PendingActions {
 public:
  /// Runs `task` to its first wait. Gives its outcome if it ended without one.
  std::optional<Outcome> Start(Intention& intention, Task<Outcome> task, Time now);
  /// Runs a ready action to its next wait, and gives its outcome if it ended.
  std::optional<Outcome> Resume(const Intention& intention, Time now);
  /// Makes the intention's action, if it has one, due by `now`.
  void Rouse(const Intention& intention, Time now);
  /// Destroys the intention's task, if it has one.
  void Cancel(const Intention& intention);

  /// The intentions whose actions can go on, in a repeatable order.
  /// @param test_conditions Whether anything has happened that a condition might be waiting for.
  [[nodiscard]] std::vector<Intention*> FindReady(Time now, bool test_conditions) const;

  [[nodiscard]] bool empty() const { return actions_.empty(); }
  [[nodiscard]] Time next_deadline() const {
    return deadlines_.empty() ? kNever : deadlines_.begin()->first;
  }
  /// Null unless the intention has an action that is waiting.
  [[nodiscard]] const WaitReason* WaitingFor(const Intention& intention) const;

 private:
  using Id = std::uint64_t;

  struct Pending {
    Pending(Intention& intention, Task<Outcome> task);

    Intention& intention;
    std::optional<Outcome> outcome;
    Fiber fiber;
    Time due = kNever;
  };

  void Unindex(Id id, const Pending& pending);

  std::map<Id, Pending> actions_;
  std::set<std::pair<Time, Id>> deadlines_;
  std::set<Id> with_conditions_;
};

}  // namespace tandem
