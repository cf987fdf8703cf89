#include "agents/logic/term.h"

#include <algorithm>
#include <memory>
#include <ranges>

#include "agents/logic/collection.h"

namespace tandem {
namespace {

std::size_t UnitsOfText(std::size_t bytes) { return (bytes + sizeof(Term) - 1) / sizeof(Term); }

}  // namespace

const Term Term::kNoAnnotations = Term::EmptyList();

static_assert(sizeof(Term) == NodePool::kUnit);

void Term::ThrowTooDeep() {
  throw LogicError("a term nests more than " + std::to_string(kMaxDepth) + " deep");
}

// The dead wait in a chain, so that a long list does not overflow the stack.
class Term::Undertaker {
 public:
  [[gnu::noinline]] static void Bury(Kind kind, Node* node) { Undertaker().BuryAll(kind, node); }

 private:
  void BuryAll(Kind kind, Node* node) {
    while (true) {
      if (kind == Kind::kCollection)
        Empty(std::unique_ptr<Collection>(reinterpret_cast<Term*>(node + 1)->data_.collection));
      const std::size_t size = node->size;
      if (kind > Kind::kCollection) {
        for (Term& part : std::span(reinterpret_cast<Term*>(node + 1), size + 1)) Drop(part);
      }
      NodePool::Give(node, 2 + (kind == Kind::kString ? UnitsOfText(size) : size));
      if (waiting_ == nullptr) return;
      node = std::exchange(waiting_, waiting_->next_dead);
      kind = static_cast<Kind>(node->references);
    }
  }

  void Drop(Term& part) {
    if (!part.shared() || --part.data_.node->references > 0) return;
    Node* node = part.data_.node;
    node->references = static_cast<std::uint32_t>(part.kind());  // It has no other use now.
    node->next_dead = std::exchange(waiting_, node);
  }

  void Empty(std::unique_ptr<Collection> collection);

  Node* waiting_ = nullptr;
};

void Term::Undertaker::Empty(std::unique_ptr<Collection> collection) {
  while (!collection->entries().empty()) {
    const auto entry = collection->entries().extract(collection->entries().begin());
    for (Term* part : {&entry.key(), &entry.mapped()}) {
      Drop(*part);
      part->tag_ = {};
    }
  }
}

// Most terms that die are flat, or take no part with them, and then need no undertaker.
void Term::Destroy(Kind kind, Node* node) noexcept {
  if (kind <= Kind::kCollection) return Undertaker::Bury(kind, node);
  const std::size_t size = node->size;
  for (Term& part : std::span(reinterpret_cast<Term*>(node + 1), size + 1)) {
    if (!part.shared()) continue;
    if (part.data_.node->references == 1) return Undertaker::Bury(kind, node);
    --part.data_.node->references;
    part.tag_ = {};
  }
  NodePool::Give(node, 2 + size);
}

Term Term::Holding(std::unique_ptr<Collection> collection) {
  Term term = Allocate(Tag(Kind::kCollection, kHasCollection), nullptr, 0, {});
  term.parts()->data_.collection = collection.release();
  return term;
}

Term Term::WithoutBraces() const {
  Term same = *this;
  if (IsCode(op())) same.tag_ = tag_.WithTraits(kWithoutBraces);
  return same;
}

Term Term::String(std::string_view text) {
  constexpr std::size_t kMostBytes = 8 * kMaxSize;  // So that a long list can be printed.
  if (text.size() > kMostBytes) {
    throw LogicError("a string is longer than " + std::to_string(kMostBytes) + " bytes");
  }
  Term term = Allocate(Tag(Kind::kString), nullptr, UnitsOfText(text.size()), {});
  term.data_.node->size = text.size();
  std::ranges::copy(text, reinterpret_cast<char*>(term.parts() + 1));
  return term;
}

Term Term::Cons(Term head, Term tail) {
  const unsigned traits = head.tag_.traits() | tail.tag_.traits();
  const std::uint32_t depth = std::max(head.depth() + 1, tail.depth() + (tail.is_cons() ? 0 : 1));
  Term cell = Allocate(Tag(Kind::kList), nullptr, 2, {});
  new (cell.parts() + 1) Term(std::move(head));
  new (cell.parts() + 2) Term(std::move(tail));
  cell.data_.node->size = 2;
  cell.Seal(traits, depth);
  return cell;
}

Term Term::List(std::span<const Term> items, Term tail) {
  if (items.size() > kMaxSize) {
    throw LogicError("a list is longer than " + std::to_string(kMaxSize) + " items");
  }
  for (const Term& item : items | std::views::reverse) tail = Cons(item, std::move(tail));
  return tail;
}

// Its tag has a serial number where a slot's has an index. That orders variables of one name in a
// way that repeats, which their addresses would not.
Term Term::Variable(Symbol name) {
  static constinit thread_local std::uint32_t serial = 0;
  return Allocate(Tag(Kind::kVariable, kOpen).WithSlot(++serial), name.entry_, 0, {});
}

Term Term::Structure(Symbol functor, std::span<const Term> args, Term annotations) {
  if (args.empty() && annotations.is_empty_list()) return Atom(functor);
  return Compound(Tag(Kind::kStructure, 0, functor.op(args.size())), functor, args, std::identity(),
                  std::move(annotations));
}

Term Term::Expression(Symbol functor, std::span<const Term> args) {
  return Compound(Tag(Kind::kExpression, kOpen, functor.op(args.size())), functor, args,
                  std::identity(), EmptyList());
}

std::vector<Term> ToVector(const Term& list) {
  std::vector<Term> items;
  for (const Term& item : list.items()) items.push_back(item);
  return items;
}

const Term& OpenTail(const Term& list) {
  const Term* cell = &list;
  while (cell->is_cons()) cell = &cell->tail();
  return *cell;
}

}  // namespace tandem
