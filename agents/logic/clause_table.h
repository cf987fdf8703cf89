#pragma once

#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "agents/logic/term.h"

namespace tandem {

/// A belief, or a rule `head :- body`. Both are patterns over the same slots.
struct Clause {
  Term head;
  Term body;  ///< No term for a belief.
  std::uint32_t slots = 0;
};

enum class Position : bool { kFirst, kLast };

/// What clauses and plans are indexed by. Terms with different keys do not unify, unless one of
/// them has `kAnyKey`.
using IndexKey = std::size_t;
inline constexpr IndexKey kAnyKey = 0;
[[nodiscard]] IndexKey KeyOf(const Term& term);
[[nodiscard]] inline IndexKey FirstArgumentKey(const Term& literal) {
  return literal.is_literal() && literal.arity() > 0 ? KeyOf(literal[0]) : kAnyKey;
}

/// The clauses of one functor and arity, in order, indexed by their first argument.
class ClauseTable {
 public:
  /// Names a clause until that is erased.
  using Id = std::uint32_t;
  static constexpr Id kNoClause = std::numeric_limits<Id>::max();

  /// A walk through the clauses that might match a key. It can go on after any change to the table.
  class Scan {
   public:
    Scan() = default;
    Scan(ClauseTable& table, IndexKey key);

    /// Null for a scan of nothing.
    [[nodiscard]] ClauseTable* table() const { return table_; }
    [[nodiscard]] bool done() const { return main_.id == kNoClause && general_.id == kNoClause; }
    /// `kNoClause` at the end.
    Id Next();

   private:
    // The next clause of one chain. Its rank tells whether it is still there.
    struct Place {
      Id id = kNoClause;
      std::int64_t rank = 0;
    };

    void MoveTo(Place& place, Id id) const;
    void Mend(Place& place, IndexKey key) const;

    ClauseTable* table_ = nullptr;
    IndexKey key_ = kAnyKey;
    Place main_;     // Among those with the key, or among all for `kAnyKey`.
    Place general_;  // Among those that match any key.
  };

  void Insert(Clause clause, Position position);
  void Erase(Id id);
  [[nodiscard]] bool has_rules() const { return rules_ > 0; }

  /// The reference lasts until the next insertion. Only annotations may be changed through it.
  [[nodiscard]] Clause& operator[](Id id) { return nodes_[id].clause; }
  /// The clause that equals `clause`, the annotations of its head aside.
  [[nodiscard]] Id Find(const Clause& clause) const;

 private:
  struct Links {
    Id previous = kNoClause;
    Id next = kNoClause;
  };
  struct Chain {
    Id first = kNoClause;
    Id last = kNoClause;
  };
  struct Node {
    Clause clause;
    std::int64_t rank = 0;  // Rises along every chain. Zero once erased.
    Links among_all;
    Links among_alike;
  };

  void Link(Chain& chain, Links Node::* links, Id id, Position position);
  void Unlink(Chain& chain, Links Node::* links, Id id);
  [[nodiscard]] Id FirstWith(IndexKey key) const;

  std::vector<Node> nodes_;
  std::vector<Id> vacant_;
  Chain all_;
  Chain general_;
  std::unordered_map<IndexKey, Chain> by_key_;
  std::unordered_multimap<std::size_t, Id> by_hash_;
  std::int64_t insertions_ = 0;
  std::size_t rules_ = 0;
};

}  // namespace tandem
