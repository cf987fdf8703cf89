// Actions on sets, queues and maps.

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/logic/collection.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

using Kind = Collection::Kind;

bool Create(Call call, Kind kind) {
  return call.IsUnbound(0) && call.Unify(0, Collection::Of(kind, {}));
}

// The first argument, which its variable keeps alive. As in Jason, a set or a map is made at its
// first use.
template <Kind kKind>
Collection& The(Call call) {
  if (kKind != Kind::kQueue) Create(call, kKind);
  const Term given = call[0];
  const bool fits =
      given.is_collection() && !call.pattern()[0].is_expression() &&
      (kKind == Kind::kQueue ? given.collection().is_queue() : given.collection().kind() == kKind);
  if (!fits)
    call.Reject(0, kKind == Kind::kSet ? "a set" : kKind == Kind::kMap ? "a map" : "a queue");
  return given.collection();
}

std::vector<Term> Others(Call call) {
  const Term others = call[1];
  if (!others.is_list() && !others.is_collection()) call.Reject(1, "a list or a set");
  return others.is_list() ? ToVector(others) : others.collection().Contents();
}

template <Kind kKind>
void Add(Call call) {
  The<kKind>(call).Add(call[1]);
}

template <Kind kKind>
void AddAll(Call call) {
  Collection& collection = The<kKind>(call);
  for (const Term& item : Others(call)) collection.Add(item);
}

template <Kind kKind>
void Clear(Call call) {
  The<kKind>(call).entries().clear();
}

template <Kind kKind>
bool Copy(Call call) {
  const Collection& original = The<kKind>(call);
  return call.Unify(1, Collection::Of(original.kind(), original.Contents()));
}

template <Kind kKind>
bool ToList(Call call) {
  return call.Unify(1, Rename(Term::List(The<kKind>(call).Contents())));
}

void Intersect(Call call) {
  const Term others = Collection::Of(Kind::kSet, Others(call));
  std::erase_if(The<Kind::kSet>(call).entries(), [&](const auto& entry) {
    return !others.collection().entries().contains(entry.first);
  });
}

void Subtract(Call call) {
  Collection& set = The<Kind::kSet>(call);
  for (const Term& item : Others(call)) set.entries().erase(item);
}

bool TakeHead(Call call, bool removes) {
  Collection& queue = The<Kind::kQueue>(call);
  if (queue.entries().empty()) return false;
  const Term head = Rename(queue.ItemOf(*queue.entries().begin()));
  if (removes) queue.entries().erase(queue.entries().begin());
  return call.Unify(1, head);
}

bool TakeValue(Call call, bool removes) {
  Collection::Entries& entries = The<Kind::kMap>(call).entries();
  const auto found = entries.find(call[1]);
  if (found == entries.end()) return call.size() > 3 && call.Unify(2, call[3]);
  const Term value = Rename(found->second);
  if (removes) entries.erase(found);
  return call.Unify(2, value);
}

bool EachOfMap(Call call, bool keys) {
  return UnifyWithEach(call, 1, [&] {
    std::vector<Term> all;
    for (const auto& [key, value] : The<Kind::kMap>(call).entries())
      all.push_back(keys ? key : value);
    return Rename(Term::List(all));
  });
}

}  // namespace

void DefineCollectionActions(Catalogue& catalogue) {
  catalogue.Begin("Sets, queues and maps, which change in place");
  catalogue.Define(".set.create(Set)", "An empty set, which keeps its items sorted",
                   [](Call call) { return Create(call, Kind::kSet); });
  catalogue.Define(".set.add(Set, Item)", "Adds it, unless it is there", Add<Kind::kSet>);
  catalogue.Define(".set.add_all(Set, Items)", "From a list or a set", AddAll<Kind::kSet>);
  catalogue.Define(".set.union(Set, Items)", "The same", AddAll<Kind::kSet>);
  catalogue.Define(".set.intersection(Set, Items)", "Keeps only those", Intersect);
  catalogue.Define(".set.difference(Set, Items)", "Removes those", Subtract);
  catalogue.Define(".set.remove(Set, Item)", "Removes it, if it is there",
                   [](Call call) { The<Kind::kSet>(call).entries().erase(call[1]); });
  catalogue.Define(".set.clear(Set)", "Removes all", Clear<Kind::kSet>);
  catalogue.Define(".set.copy(Set, Copy)", "A set that changes by itself", Copy<Kind::kSet>);
  catalogue.Define(".set.to_list(Set, List)", "Its items", ToList<Kind::kSet>);

  catalogue.Define(".queue.create(Queue[, Kind])",
                   "First in, first out; or with `priority`, least first", [](Call call) {
                     const bool by_priority = call.size() > 1 && ToText(call[1]) == "priority";
                     return Create(call, by_priority ? Kind::kPriorityQueue : Kind::kQueue);
                   });
  catalogue.Define(".queue.add(Queue, Item)", "Adds it", Add<Kind::kQueue>);
  catalogue.Define(".queue.add_all(Queue, Items)", "Each of a list", AddAll<Kind::kQueue>);
  catalogue.Define(".queue.head(Queue, Item)", "The first. It fails if there is none.",
                   [](Call call) { return TakeHead(call, /*removes=*/false); });
  catalogue.Define(".queue.remove(Queue, Item)", "The same, and removes it",
                   [](Call call) { return TakeHead(call, /*removes=*/true); });
  catalogue.Define(".queue.clear(Queue)", "Removes all", Clear<Kind::kQueue>);
  catalogue.Define(".queue.copy(Queue, Copy)", "A queue that changes by itself",
                   Copy<Kind::kQueue>);
  catalogue.Define(".queue.to_list(Queue, List)", "Its items, in order", ToList<Kind::kQueue>);

  catalogue.Define(".map.create(Map)", "An empty map, which keeps its keys sorted",
                   [](Call call) { return Create(call, Kind::kMap); });
  catalogue.Define(".map.put(Map, Key, Value)", "Sets a key's value",
                   [](Call call) { The<Kind::kMap>(call).Put(call[1], call[2]); });
  catalogue.Define(".map.get(Map, Key, Value[, Default])",
                   "Gives it. With no default, an unknown key fails.",
                   [](Call call) { return TakeValue(call, /*removes=*/false); });
  catalogue.Define(".map.remove(Map, Key, Value)", "The same, and removes it",
                   [](Call call) { return TakeValue(call, /*removes=*/true); });
  catalogue.Define(".map.key(Map, Key)", "Each key",
                   [](Call call) { return EachOfMap(call, /*keys=*/true); });
  catalogue.Define(".map.value(Map, Value)", "Each value",
                   [](Call call) { return EachOfMap(call, /*keys=*/false); });
  catalogue.Define(".map.clear(Map)", "Removes all", Clear<Kind::kMap>);
  catalogue.Define(".map.copy(Map, Copy)", "A map that changes by itself", Copy<Kind::kMap>);
}

}  // namespace tandem::agentspeak
