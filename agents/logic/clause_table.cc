#include "agents/logic/clause_table.h"

#include <algorithm>

namespace tandem {
namespace {

// Fewer clauses are tried sooner than a query's arguments are hashed.
constexpr std::uint32_t kLongScan = 24;
// Each one slows every change to the table.
constexpr std::size_t kMostIndexes = 8;
constexpr std::size_t kMostArguments = 32;

// Whether it unifies only with terms that hash as it does.
bool CanBeKey(const Term& argument) {
  return argument && argument.is_ground() && !IsCode(argument.op());
}

IndexKey KeyOfAll(std::span<const Term> arguments, std::uint32_t chosen) {
  IndexKey key = 0;
  for (std::size_t i = 0; chosen != 0; ++i, chosen >>= 1) {
    if (chosen % 2 == 0) continue;
    if (!CanBeKey(arguments[i])) return kAnyKey;
    key = key * 31 + Hash(arguments[i]);
  }
  return key | 1;
}

IndexKey KeyOfWhole(const Term& head) { return Hash(head) | 1; }

}  // namespace

IndexKey KeyOf(const Term& term) {
  if (term.is_number() || term.is_string()) return Hash(term) | 1;
  if (term.is_literal() && !IsCode(term.op())) return term.functor().hash() | 1;
  return term.is_list() ? term.arity() | 1 : kAnyKey;
}

ClauseTable::Scan::Scan(ClauseTable& table, std::uint32_t index, IndexKey key)
    : table_(&table), key_(key), index_(index) {
  const Index& chains = table.indexes_[index];
  const Chain keyed = key == kAnyKey ? Chain() : chains.ChainOf(key);
  MoveTo(keyed_, keyed.first);
  MoveTo(general_, chains.general.first);
  is_long_ = keyed.size + chains.general.size >= kLongScan;
}

void ClauseTable::Scan::Narrow(std::span<const Term> arguments) {
  ArgumentSet known = 0;
  for (std::size_t i = 0; i < std::min(arguments.size(), kMostArguments); ++i) {
    if (CanBeKey(arguments[i])) known |= ArgumentSet{1} << i;
  }
  if (known == 0 || (known == 1 && arguments[0].arity() == 0)) return;
  if (const std::uint32_t index = table_->IndexBy(known); index != kInOrder) {
    *this = Scan(*table_, index, KeyOfAll(arguments, known));
  }
}

void ClauseTable::Scan::MoveTo(Place& place, Id id) const {
  place = {id, id == kNoClause ? 0 : table_->nodes_[id].rank};
}

// If the clause that was to come next has gone, finds the one after it. `key` names the chain.
void ClauseTable::Scan::Mend(Place& place, IndexKey key) const {
  const std::vector<Node>& nodes = table_->nodes_;
  if (place.id == kNoClause || nodes[place.id].rank == place.rank) return;
  const Index& index = table_->indexes_[index_];
  Id id = index.ChainOf(key).first;
  while (id != kNoClause && nodes[id].rank < place.rank) id = index.links[id].next;
  MoveTo(place, id);
}

ClauseTable::Id ClauseTable::Scan::Next() {
  Mend(keyed_, key_);
  Mend(general_, kAnyKey);
  const bool general_first =
      general_.id != kNoClause && (keyed_.id == kNoClause || general_.rank < keyed_.rank);
  Place& place = general_first ? general_ : keyed_;
  const Id id = place.id;
  if (id != kNoClause) MoveTo(place, table_->indexes_[index_].links[id].next);
  return id;
}

ClauseTable::Chain ClauseTable::Index::ChainOf(IndexKey key) const {
  if (key == kAnyKey) return general;
  const Chain* found = by_key.Find(key);
  return found != nullptr ? *found : Chain();
}

void ClauseTable::Index::Link(Id id, IndexKey key, Position position) {
  Chain& chain = key == kAnyKey ? general : by_key[key];
  if (id >= links.size()) links.resize(id + 1);
  Links& own = links[id];
  own = position == Position::kFirst ? Links{kNoClause, chain.first} : Links{chain.last, kNoClause};
  (own.previous == kNoClause ? chain.first : links[own.previous].next) = id;
  (own.next == kNoClause ? chain.last : links[own.next].previous) = id;
  ++chain.size;
}

void ClauseTable::Index::Unlink(Id id, IndexKey key) {
  Chain& chain = key == kAnyKey ? general : by_key[key];
  const Links own = links[id];
  (own.previous == kNoClause ? chain.first : links[own.previous].next) = own.next;
  (own.next == kNoClause ? chain.last : links[own.next].previous) = own.previous;
  if (--chain.size == 0 && key != kAnyKey) by_key.Erase(key);
}

IndexKey ClauseTable::KeyIn(std::uint32_t index, const Term& head) const {
  if (index == kInOrder) return kAnyKey;
  return index == kByFirstArgument ? FirstArgumentKey(head)
                                   : KeyOfAll(head.args(), indexes_[index].arguments);
}

std::uint32_t ClauseTable::IndexBy(ArgumentSet arguments) {
  const std::uint32_t index =
      std::ranges::find(indexes_, arguments, &Index::arguments) - indexes_.begin();
  if (index == kMostIndexes) return kInOrder;
  if (index < indexes_.size()) return index;
  indexes_.push_back({arguments});
  const Index& in_order = indexes_[kInOrder];
  for (Id id = in_order.general.first; id != kNoClause; id = in_order.links[id].next) {
    indexes_[index].Link(id, KeyIn(index, nodes_[id].clause.head), Position::kLast);
  }
  return index;
}

void ClauseTable::Insert(Clause clause, Position position) {
  if (vacant_.empty()) {
    vacant_.push_back(nodes_.size());
    nodes_.emplace_back();
  }
  const Id id = vacant_.back();
  vacant_.pop_back();
  for (std::uint32_t index = 0; index < indexes_.size(); ++index) {
    indexes_[index].Link(id, KeyIn(index, clause.head), position);
  }
  by_whole_head_.Link(id, KeyOfWhole(clause.head), Position::kFirst);
  ++insertions_;
  if (clause.body) ++rules_;
  nodes_[id] = {std::move(clause), position == Position::kFirst ? -insertions_ : insertions_};
}

void ClauseTable::Erase(Id id) {
  const Term& head = nodes_[id].clause.head;
  for (std::uint32_t index = 0; index < indexes_.size(); ++index) {
    indexes_[index].Unlink(id, KeyIn(index, head));
  }
  by_whole_head_.Unlink(id, KeyOfWhole(head));
  if (nodes_[id].clause.body) --rules_;
  nodes_[id] = {};
  vacant_.push_back(id);
}

ClauseTable::Id ClauseTable::Find(const Clause& clause) const {
  const auto is_same = [&](const Clause& other) {
    return other.body == clause.body && std::ranges::equal(other.head.args(), clause.head.args());
  };
  Id id = by_whole_head_.ChainOf(KeyOfWhole(clause.head)).first;
  while (id != kNoClause && !is_same(nodes_[id].clause)) id = by_whole_head_.links[id].next;
  return id;
}

}  // namespace tandem
