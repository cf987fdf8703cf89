#pragma once

#include <functional>
#include <map>

#include "agents/bdi/trigger.h"
#include "agents/logic/clause_table.h"
#include "agents/logic/listeners.h"

namespace tandem {

/// Those who wait for events about a literal. An event costs nothing for each that it does not
/// concern, so thousands of intentions can wait while others work.
class EventWatchers {
 public:
  using Watcher = std::function<void(const Trigger& event)>;

  /// `watcher` is told of each event whose literal might unify with `pattern`, and maybe of others.
  Subscription Add(const Term& pattern, Watcher watcher) {
    const auto added =
        watchers_.emplace(Slot(pattern, FirstArgumentKey(pattern)), std::move(watcher));
    return Subscription([this, added] { watchers_.erase(added); });
  }

  [[nodiscard]] bool empty() const { return watchers_.empty(); }
  /// An event that has no literal goes to them all.
  void Tell(const Trigger& event) const {
    if (watchers_.empty()) return;
    const Term& literal = event.literal;
    const IndexKey key = FirstArgumentKey(literal);
    if (!literal.is_literal() || (key == kAnyKey && literal.arity() > 0)) {
      for (const auto& [slot, watcher] : watchers_) watcher(event);
      return;
    }
    TellThoseIn(Slot({}, kAnyKey), event);
    TellThoseIn(Slot(literal, kAnyKey), event);
    if (key != kAnyKey) TellThoseIn(Slot(literal, key), event);
  }

 private:
  static std::size_t Slot(const Term& literal, IndexKey key) {
    return literal.is_literal() ? literal.functor().hash() + literal.arity() + key : 0;
  }

  void TellThoseIn(std::size_t slot, const Trigger& event) const {
    for (auto [next, end] = watchers_.equal_range(slot); next != end; ++next) next->second(event);
  }

  std::multimap<std::size_t, Watcher> watchers_;
};

}  // namespace tandem
