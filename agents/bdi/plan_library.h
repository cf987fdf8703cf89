#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "agents/bdi/plan.h"
#include "agents/logic/predicate.h"

namespace tandem {

/// An agent's plans, filed by the events that they could answer.
class PlanLibrary {
 public:
  struct Entry {
    std::shared_ptr<const Plan> plan;
    ClauseTable::Key key;  ///< Of its trigger's first argument, to pass it over cheaply.
  };

  /// Plans are tried in the order that they were added.
  void Add(std::shared_ptr<const Plan> plan);
  void Clear() { by_kind_ = {}; }

  /// Those with the kind, functor and arity of `event`. The span lasts until the library changes.
  [[nodiscard]] std::span<const Entry> Candidates(const Trigger& event) const;

 private:
  std::array<std::unordered_map<Predicate, std::vector<Entry>>, Trigger::kKinds> by_kind_;
};

}  // namespace tandem
