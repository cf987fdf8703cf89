#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "agents/logic/key_map.h"
#include "agents/logic/term.h"

namespace tandem {

/// A belief, or a rule `head :- body`. Both are patterns over the same slots.
struct Clause {
  Term head;
  Term body;  ///< No term for a belief.
  std::uint32_t slots = 0;
};

enum class Position : bool { kFirst, kLast };

[[nodiscard]] IndexKey KeyOf(const Term& term);
[[nodiscard]] inline IndexKey FirstArgumentKey(const Term& literal) {
  return literal.is_literal() && literal.arity() > 0 ? KeyOf(literal[0]) : kAnyKey;
}

/// The clauses of one functor and arity, in order, indexed by their first argument. Where that
/// leaves a query many to try, they are also indexed by all the arguments that the query knows.
class ClauseTable {
 public:
  /// Names a clause until that is erased.
  using Id = std::uint32_t;
  static constexpr Id kNoClause = std::numeric_limits<Id>::max();

  /// A walk through the clauses that might match. It can go on after any change to the table.
  class Scan {
   public:
    Scan() = default;
    /// Of those that the key of a first argument admits.
    Scan(ClauseTable& table, IndexKey key)
        : Scan(table, key == kAnyKey ? kInOrder : kByFirstArgument, key) {}

    /// Whether it began with enough clauses ahead for `Narrow` to pay.
    [[nodiscard]] bool is_long() const { return is_long_; }
    /// Before the first `Next`: leaves out the clauses that differ from any of a query's
    /// `arguments` that is ground.
    void Narrow(std::span<const Term> arguments);

    /// Null for a scan of nothing.
    [[nodiscard]] ClauseTable* table() const { return table_; }
    [[nodiscard]] bool done() const { return keyed_.id == kNoClause && general_.id == kNoClause; }
    /// `kNoClause` at the end.
    Id Next();

   private:
    // The next clause of one chain. Its rank tells whether it is still there.
    struct Place {
      Id id = kNoClause;
      std::int64_t rank = 0;
    };

    Scan(ClauseTable& table, std::uint32_t index, IndexKey key);
    void MoveTo(Place& place, Id id) const;
    void Mend(Place& place, IndexKey key) const;

    ClauseTable* table_ = nullptr;
    IndexKey key_ = kAnyKey;
    Place keyed_;    // Among those with the key.
    Place general_;  // Among those that match any key.
    std::uint32_t index_ = kInOrder;
    bool is_long_ = false;
  };

  void Insert(Clause clause, Position position);
  void Erase(Id id);
  [[nodiscard]] bool has_rules() const { return rules_ > 0; }

  /// The reference lasts until the next insertion. Only annotations may be changed through it.
  [[nodiscard]] Clause& operator[](Id id) { return nodes_[id].clause; }
  /// The clause that equals `clause`, the annotations of its head aside.
  [[nodiscard]] Id Find(const Clause& clause) const;

 private:
  // The indexes that every table has. In the first, no clause has a key.
  static constexpr std::uint32_t kInOrder = 0;
  static constexpr std::uint32_t kByFirstArgument = 1;

  using ArgumentSet = std::uint32_t;  // A bit for each.
  struct Node {
    Clause clause;
    std::int64_t rank = 0;  // Rises along every chain. Zero once erased.
  };
  struct Links {
    Id previous = kNoClause;
    Id next = kNoClause;
  };
  struct Chain {
    Id first = kNoClause;
    Id last = kNoClause;
    std::uint32_t size = 0;
  };
  struct Index {
    ArgumentSet arguments = 0;
    Chain general;
    KeyMap<Chain> by_key;
    std::vector<Links> links;  // Of each node.

    [[nodiscard]] Chain ChainOf(IndexKey key) const;
    void Link(Id id, IndexKey key, Position position);
    void Unlink(Id id, IndexKey key);
  };

  [[nodiscard]] IndexKey KeyIn(std::uint32_t index, const Term& head) const;
  // Makes it if need be. `kInOrder` if there are too many already.
  std::uint32_t IndexBy(ArgumentSet arguments);

  std::vector<Node> nodes_;
  std::vector<Id> vacant_;
  std::vector<Index> indexes_{kByFirstArgument + 1};
  Index by_whole_head_;
  std::int64_t insertions_ = 0;
  std::size_t rules_ = 0;
};

}  // namespace tandem
