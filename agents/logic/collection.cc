#include "agents/logic/collection.h"

#include "agents/logic/variables.h"

namespace tandem {

// What is stored gets variables of its own, so that no later binding changes its place.
void Collection::Add(const Term& item) {
  if (kind_ == Kind::kQueue) {
    entries_.emplace_hint(entries_.end(), Term::Number(++arrivals_), Rename(item));
  } else if (kind_ == Kind::kPriorityQueue || !entries_.contains(item)) {
    entries_.emplace(Rename(item), Term());
  }
}

void Collection::Put(const Term& key, const Term& value) {
  entries_.erase(key);
  entries_.emplace(Rename(key), Rename(value));
}

std::vector<Term> Collection::Contents() const {
  std::vector<Term> contents;
  for (const auto& entry : entries_) {
    contents.push_back(ItemOf(entry));
    if (kind_ == Kind::kMap) contents.push_back(entry.second);
  }
  return contents;
}

Term Collection::Of(Kind kind, std::span<const Term> contents) {
  Term term = Term::Holding(std::make_unique<Collection>(kind));
  if (kind == Kind::kMap) {
    for (std::size_t i = 1; i < contents.size(); i += 2) {
      term.collection().Put(contents[i - 1], contents[i]);
    }
  } else {
    for (const Term& item : contents) term.collection().Add(item);
  }
  return term;
}

}  // namespace tandem
