#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "agents/logic/term.h"

namespace tandem {

/// A set, a map or a queue: the one kind of term that changes. All copies of its term see each
/// change, and nothing undoes one. Only a message carries a copy of its own.
class Collection {
 public:
  enum class Kind : std::uint8_t { kSet, kMap, kQueue, kPriorityQueue };

  /// In order. A set or a priority queue has its items as keys, and a queue has them as values.
  using Entries = std::multimap<Term, Term>;

  explicit Collection(Kind kind) : kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_queue() const { return kind_ >= Kind::kQueue; }
  [[nodiscard]] Entries& entries() { return entries_; }
  [[nodiscard]] const Entries& entries() const { return entries_; }

  /// To a set or a queue.
  void Add(const Term& item);
  /// Into a map.
  void Put(const Term& key, const Term& value);

  /// What an entry holds: an item, or a map's key.
  [[nodiscard]] const Term& ItemOf(const Entries::value_type& entry) const {
    return kind_ == Kind::kQueue ? entry.second : entry.first;
  }
  /// The items in order. For a map, each key and then its value.
  [[nodiscard]] std::vector<Term> Contents() const;
  /// The collection that has those `Contents`.
  [[nodiscard]] static Term Of(Kind kind, std::span<const Term> contents);

 private:
  Kind kind_;
  Entries entries_;
  double arrivals_ = 0;
};

}  // namespace tandem
