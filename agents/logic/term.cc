#include "agents/logic/term.h"

#include <algorithm>
#include <memory>
#include <ranges>

namespace tandem {

const Term Term::kNoAnnotations = Term::EmptyList();

Term Term::Allocate(Kind kind, const Symbol::Entry* functor, std::size_t size) {
  const bool text = kind == Kind::kString;
  const std::size_t terms = text ? 1 : 1 + size;
  void* memory = ::operator new(sizeof(Node) + terms * sizeof(Term) + (text ? size : 0));
  Term term({.kind = kind},
            {.node = new (memory) Node{1, static_cast<std::uint32_t>(size), {functor}}});
  std::uninitialized_default_construct_n(term.parts(), terms);
  return term;
}

void Term::Seal() {
  const Term& notes = *parts();
  tag_.ground = kind() != Kind::kExpression && notes.is_ground();
  tag_.count = notes.depth();
  for (const Term& arg : args()) {
    tag_.ground = tag_.ground && arg.is_ground();
    const bool continues_list = is_cons() && &arg == &tail() && arg.is_cons();
    tag_.count = std::max(tag_.count, arg.depth() + (continues_list ? 0 : 1));
  }
  if (!is_cons()) tag_.op = functor().op(arity());
  CheckDepth(tag_.count);
}

void Term::ThrowTooDeep() {
  throw LogicError("a term nests more than " + std::to_string(kMaxDepth) + " deep");
}

// Dead nodes wait in a chain of their own, so that a long list does not overflow the stack.
void Term::Destroy(const Term& last_owner) noexcept {
  Node* dead = nullptr;
  const auto bury = [&dead](const Term& term) {
    Node* node = term.data_.node;
    if (term.is_string()) node->size = 0;
    node->next_dead = std::exchange(dead, node);
  };
  bury(last_owner);
  while (dead != nullptr) {
    Node* node = std::exchange(dead, dead->next_dead);
    for (const Term& part : std::span(reinterpret_cast<Term*>(node + 1), node->size + 1)) {
      if (part.shared() && --part.data_.node->references == 0) bury(part);
    }
    ::operator delete(node);
  }
}

Term Term::String(std::string_view text) {
  Term term = Allocate(Kind::kString, nullptr, text.size());
  std::ranges::copy(text, reinterpret_cast<char*>(term.parts() + 1));
  return term;
}

Term Term::Cons(Term head, Term tail) {
  Term cell = Allocate(Kind::kList, nullptr, 2);
  cell.parts()[1] = std::move(head);
  cell.parts()[2] = std::move(tail);
  cell.Seal();
  return cell;
}

Term Term::List(std::span<const Term> items, Term tail) {
  for (const Term& item : items | std::views::reverse) tail = Cons(item, std::move(tail));
  return tail;
}

Term Term::Variable(Symbol name) {
  Term variable = Allocate(Kind::kVariable, name.entry_, 0);
  variable.tag_.ground = false;
  return variable;
}

Term Term::Compound(Kind kind, Symbol functor, std::span<const Term> args, Term annotations) {
  Term term = Allocate(kind, functor.entry_, args.size());
  *term.parts() = std::move(annotations);
  std::ranges::copy(args, term.parts() + 1);
  term.Seal();
  return term;
}

Term Term::Structure(Symbol functor, std::span<const Term> args, Term annotations) {
  if (args.empty() && annotations.kind() == Kind::kEmptyList) return Atom(functor);
  return Compound(Kind::kStructure, functor, args, std::move(annotations));
}

Term Term::Expression(Symbol functor, std::span<const Term> args) {
  return Compound(Kind::kExpression, functor, args, EmptyList());
}

std::vector<Term> ToVector(const Term& list) {
  std::vector<Term> items;
  for (const Term& item : list.items()) items.push_back(item);
  return items;
}

}  // namespace tandem
