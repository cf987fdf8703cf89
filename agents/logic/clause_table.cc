#include "agents/logic/clause_table.h"

#include <algorithm>

namespace tandem {

ClauseTable::Key ClauseTable::KeyOf(const Term& first_argument) {
  if (first_argument.is_literal()) return first_argument.functor().hash();
  if (first_argument.is_list()) return first_argument.arity();
  if (first_argument.is_number() || first_argument.is_string()) return Hash(first_argument);
  return std::nullopt;
}

ClauseTable::Key ClauseTable::FirstArgumentKey(const Term& literal) {
  return literal.arity() > 0 ? KeyOf(literal[0]) : std::nullopt;
}

void ClauseTable::Insert(Clause clause, Position position) {
  ++insertions_;
  const Rank rank = position == Position::kFirst ? -insertions_ : insertions_;
  Clause& stored = clauses_.emplace(rank, std::move(clause)).first->second;
  by_first_argument_.emplace(std::pair(FirstArgumentKey(stored.head), rank), &stored);
  by_hash_.emplace(std::pair(Hash(stored.head), rank), &stored);
}

void ClauseTable::Erase(Rank rank) {
  const auto stored = clauses_.extract(rank);
  by_first_argument_.erase({FirstArgumentKey(stored.mapped().head), rank});
  by_hash_.erase({Hash(stored.mapped().head), rank});
}

std::optional<ClauseTable::Entry> ClauseTable::FindIn(const Index& index, Key key, Rank after) {
  const auto next = index.upper_bound({key, after});
  if (next == index.end() || next->first.first != key) return std::nullopt;
  return Entry{next->first.second, next->second};
}

std::optional<ClauseTable::Entry> ClauseTable::FindAfter(Rank rank, Key key) {
  if (!key) {
    const auto next = clauses_.upper_bound(rank);
    if (next == clauses_.end()) return std::nullopt;
    return Entry{next->first, &next->second};
  }
  const auto keyed = FindIn(by_first_argument_, key, rank);
  const auto general = FindIn(by_first_argument_, std::nullopt, rank);
  return !general || (keyed && keyed->rank < general->rank) ? keyed : general;
}

std::optional<ClauseTable::Entry> ClauseTable::FindBelief(const Term& head) {
  const Key hash = Hash(head);
  auto entry = FindIn(by_hash_, hash, kBeforeAll);
  while (entry &&
         (entry->clause->body || !std::ranges::equal(entry->clause->head.args(), head.args()))) {
    entry = FindIn(by_hash_, hash, entry->rank);
  }
  return entry;
}

}  // namespace tandem
