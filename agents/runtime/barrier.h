#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/runtime/contacts.h"
#include "agents/runtime/task.h"

namespace tandem {

/// Holds each member of a group until all have arrived, with no messages and no leader.
///
/// Arriving sets the agent's status to `barrier(Name, Round)`. A member that has left the run, or
/// is unavailable, is not waited for. Each member makes a barrier with the same name and members.
class Barrier {
 public:
  /// @param others The members besides this agent. `contacts` must outlive the barrier.
  Barrier(Contacts& contacts, std::string name, const std::vector<std::string>& others);
  Barrier(const Barrier&) = delete;
  Barrier& operator=(const Barrier&) = delete;

  /// May be awaited again for each further round.
  Task<> ArriveAndWait();

 private:
  void Note(const std::string& member, const Presence& presence);
  [[nodiscard]] bool HasArrived(const std::string& member) const;

  Contacts& contacts_;
  std::string name_;
  double round_ = 0;
  // Kept here because a member that has passed may show another status before we look.
  std::map<std::string, double> rounds_reached_;
  Subscription listener_;
};

}  // namespace tandem
