#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "agents/logic/term.h"

namespace tandem {

/// A belief, or a rule `head :- body`. Both are patterns over the same slots.
struct Clause {
  Term head;
  Term body;  ///< No term for a belief.
  std::uint32_t slots = 0;
};

enum class Position : bool { kFirst, kLast };

/// The clauses of one functor and arity, in order, indexed by their first argument.
///
/// A search remembers only the rank that it reached, so it can go on after any change to the table.
class ClauseTable {
 public:
  using Rank = std::int64_t;
  static constexpr Rank kBeforeAll = std::numeric_limits<Rank>::min();

  /// Narrows a search to the clauses that might match. Empty for all of them.
  using Key = std::optional<std::size_t>;
  [[nodiscard]] static Key KeyOf(const Term& first_argument);
  [[nodiscard]] static Key FirstArgumentKey(const Term& literal);

  struct Entry {
    Rank rank;
    Clause* clause;
  };

  void Insert(Clause clause, Position position);
  void Erase(Rank rank);

  [[nodiscard]] std::optional<Entry> FindAfter(Rank rank, Key key);
  /// The belief that equals `head`, annotations aside.
  [[nodiscard]] std::optional<Entry> FindBelief(const Term& head);

  [[nodiscard]] const std::map<Rank, Clause>& clauses() const { return clauses_; }

 private:
  using Index = std::map<std::pair<Key, Rank>, Clause*>;

  static std::optional<Entry> FindIn(const Index& index, Key key, Rank after);

  std::map<Rank, Clause> clauses_;
  Index by_first_argument_;  // Under the empty key: those that match any.
  Index by_hash_;
  Rank insertions_ = 0;
};

}  // namespace tandem
