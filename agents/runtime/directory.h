#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "agents/logic/listeners.h"
#include "agents/runtime/description.h"

namespace tandem {

/// All that the directory says of one agent.
struct Listing {
  std::string agent;
  std::optional<Description> description;  ///< None unless it is registered.
  bool suspended = false;
};

/// Who offers what, and who is suspended. Each process has a copy, so a search never waits.
class Directory {
 public:
  /// Is given an agent's description as it was and as it is, each null unless it matches.
  using Listener = std::function<void(const Description* before, const Description* after)>;

  [[nodiscard]] Listing Find(const std::string& agent) const;
  /// In the order of the agents' names.
  [[nodiscard]] std::vector<Description> Search(const Description& pattern) const;
  /// `listener` hears of each change from now on, the end of a lease or of an agent included.
  Subscription Subscribe(Description pattern, Listener listener) {
    return subscribers_.Add({std::move(pattern), std::move(listener)});
  }

  // For the platform. An agent changes its own listing with `Agent::Register`.

  void Apply(Listing listing);
  /// Ends the leases that are due.
  void Expire(Time now);
  [[nodiscard]] Time next_expiry() const {
    return leases_.empty() ? kNever : leases_.begin()->first;
  }

 private:
  std::map<std::string, Listing> listings_;
  std::set<std::pair<Time, std::string>> leases_;
  Listeners<std::pair<Description, Listener>> subscribers_;
};

}  // namespace tandem
