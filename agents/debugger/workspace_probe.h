#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "agents/observation/control.pb.h"
#include "agents/observation/publisher.h"
#include "agents/runtime/scheduler.h"

namespace tandem::debugger {

/// Shows observers the artifacts and organisations that are kept in this process, if any are.
class WorkspaceProbe {
 public:
  /// Publishes those that have changed.
  void Flush(const Scheduler& scheduler, Publisher& publisher);

 private:
  std::uint64_t revision_ = 0;
  std::map<std::uint64_t, std::set<std::string>> shown_;  // With the keys of their obligations.
};

/// Does what the user has done to a panel, and tells the user if that is refused.
void ApplyInput(const observed::Edit::Input& input, const Agent& keeper, Publisher& publisher);

}  // namespace tandem::debugger
