#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "agents/logic/term.h"

namespace tandem {

/// A functor with an arity, such as `at/2`: what beliefs, plans and functions are filed under.
struct Predicate {
  Symbol functor;
  std::size_t arity;

  [[nodiscard]] static Predicate Of(const Term& literal) {
    return {literal.functor(), literal.arity()};
  }

  friend bool operator==(const Predicate&, const Predicate&) = default;
};

/// A hash table that only grows. Its entries never move, and keep the order that they came in.
/// Every step of a plan consults one, and `std::unordered_map` would spend a division on each.
template <class Value>
class PredicateMap {
 public:
  struct Entry {
    Predicate predicate;
    Value value;
  };

  [[nodiscard]] Value* Find(const Predicate& predicate) const {
    if (buckets_.empty()) return nullptr;
    Entry* entry = buckets_[Locate(predicate)];
    return entry != nullptr ? &entry->value : nullptr;
  }

  Value& operator[](const Predicate& predicate) {
    if (Value* known = Find(predicate)) return *known;
    entries_.push_back(std::make_unique<Entry>(Entry{predicate, {}}));
    if (2 * entries_.size() > buckets_.size()) {
      buckets_.assign(buckets_.empty() ? 4 : 2 * buckets_.size(), nullptr);
      for (const auto& entry : entries_) buckets_[Locate(entry->predicate)] = entry.get();
    }
    return (buckets_[Locate(predicate)] = entries_.back().get())->value;
  }

  [[nodiscard]] const std::vector<std::unique_ptr<Entry>>& entries() const { return entries_; }

 private:
  // The bucket that has `predicate`, or else the empty one where it belongs.
  [[nodiscard]] std::size_t Locate(const Predicate& predicate) const {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t at = (predicate.functor.hash() + predicate.arity) & mask;
    while (buckets_[at] != nullptr && buckets_[at]->predicate != predicate) at = (at + 1) & mask;
    return at;
  }

  std::vector<std::unique_ptr<Entry>> entries_;
  std::vector<Entry*> buckets_;  // A power of two of them, at most half in use.
};

}  // namespace tandem
