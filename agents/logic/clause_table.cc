#include "agents/logic/clause_table.h"

#include <algorithm>

namespace tandem {

IndexKey KeyOf(const Term& term) {
  if (term.is_number() || term.is_string()) return Hash(term) | 1;
  if (term.is_literal() && !IsCode(term.op())) return term.functor().hash() | 1;
  return term.is_list() ? term.arity() | 1 : kAnyKey;
}

ClauseTable::Scan::Scan(ClauseTable& table, IndexKey key) : table_(&table), key_(key) {
  MoveTo(main_, key == kAnyKey ? table.all_.first : table.FirstWith(key));
  if (key != kAnyKey) MoveTo(general_, table.general_.first);
}

void ClauseTable::Scan::MoveTo(Place& place, Id id) const {
  place = {id, id == kNoClause ? 0 : table_->nodes_[id].rank};
}

// If the clause that was to come next has gone, finds the one after it. `key` names the chain.
void ClauseTable::Scan::Mend(Place& place, IndexKey key) const {
  const std::vector<Node>& nodes = table_->nodes_;
  if (place.id == kNoClause || nodes[place.id].rank == place.rank) return;
  const Links Node::* links = key_ == kAnyKey ? &Node::among_all : &Node::among_alike;
  Id id = key_ == kAnyKey ? table_->all_.first : table_->FirstWith(key);
  while (id != kNoClause && nodes[id].rank < place.rank) id = (nodes[id].*links).next;
  MoveTo(place, id);
}

ClauseTable::Id ClauseTable::Scan::Next() {
  Mend(main_, key_);
  Mend(general_, kAnyKey);
  const bool general_first =
      general_.id != kNoClause && (main_.id == kNoClause || general_.rank < main_.rank);
  Place& place = general_first ? general_ : main_;
  const Id id = place.id;
  if (id != kNoClause) {
    const Node& node = table_->nodes_[id];
    MoveTo(place, key_ == kAnyKey ? node.among_all.next : node.among_alike.next);
  }
  return id;
}

ClauseTable::Id ClauseTable::FirstWith(IndexKey key) const {
  if (key == kAnyKey) return general_.first;
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? kNoClause : found->second.first;
}

void ClauseTable::Link(Chain& chain, Links Node::* links, Id id, Position position) {
  Links& own = nodes_[id].*links;
  own = position == Position::kFirst ? Links{kNoClause, chain.first} : Links{chain.last, kNoClause};
  (own.previous == kNoClause ? chain.first : (nodes_[own.previous].*links).next) = id;
  (own.next == kNoClause ? chain.last : (nodes_[own.next].*links).previous) = id;
}

void ClauseTable::Unlink(Chain& chain, Links Node::* links, Id id) {
  const Links own = nodes_[id].*links;
  (own.previous == kNoClause ? chain.first : (nodes_[own.previous].*links).next) = own.next;
  (own.next == kNoClause ? chain.last : (nodes_[own.next].*links).previous) = own.previous;
}

void ClauseTable::Insert(Clause clause, Position position) {
  if (vacant_.empty()) {
    vacant_.push_back(nodes_.size());
    nodes_.emplace_back();
  }
  const Id id = vacant_.back();
  vacant_.pop_back();
  const IndexKey key = FirstArgumentKey(clause.head);
  by_hash_.emplace(Hash(clause.head), id);
  ++insertions_;
  if (clause.body) ++rules_;
  nodes_[id] = {std::move(clause), position == Position::kFirst ? -insertions_ : insertions_};
  Link(all_, &Node::among_all, id, position);
  Link(key == kAnyKey ? general_ : by_key_[key], &Node::among_alike, id, position);
}

void ClauseTable::Erase(Id id) {
  const Term& head = nodes_[id].clause.head;
  Unlink(all_, &Node::among_all, id);
  if (const IndexKey key = FirstArgumentKey(head); key == kAnyKey) {
    Unlink(general_, &Node::among_alike, id);
  } else {
    const auto alike = by_key_.find(key);
    Unlink(alike->second, &Node::among_alike, id);
    if (alike->second.first == kNoClause) by_key_.erase(alike);
  }
  const auto [first, last] = by_hash_.equal_range(Hash(head));
  by_hash_.erase(std::find_if(first, last, [id](const auto& entry) { return entry.second == id; }));
  if (nodes_[id].clause.body) --rules_;
  nodes_[id] = {};
  vacant_.push_back(id);
}

ClauseTable::Id ClauseTable::Find(const Clause& clause) const {
  const auto [first, last] = by_hash_.equal_range(Hash(clause.head));
  const auto same = std::find_if(first, last, [&](const auto& entry) {
    const Clause& other = nodes_[entry.second].clause;
    return other.body == clause.body && std::ranges::equal(other.head.args(), clause.head.args());
  });
  return same == last ? kNoClause : same->second;
}

}  // namespace tandem
