#include "agents/runtime/fipa_frames.h"

#include "agents/logic/annotations.h"

namespace tandem {

Term WithSlots(std::string_view functor,
               std::initializer_list<std::pair<std::string_view, Term>> slots) {
  std::vector<Term> filled;
  for (const auto& [name, value] : slots) {
    if (value) filled.push_back(Literal(name, value));
  }
  return WithAnnotations(Term::Atom(functor), std::move(filled));
}

Term SlotOf(const Term& frame, std::string_view name) {
  for (const Term& slot : frame.annotations().items()) {
    if (IsLiteral(slot, name, 1)) return slot[0];
  }
  return {};
}

std::vector<Term> MembersOf(const Term& aggregate) {
  if (!aggregate) return {};
  const Term& list = IsLiteral(aggregate, "set", 1) ? aggregate[0] : aggregate;
  return list.is_list() ? ToVector(list) : std::vector{list};
}

bool IsLiteral(const Term& term, std::string_view functor, std::size_t arity) {
  return term.is_literal() && term.arity() == arity && term.functor().name() == functor;
}

Term IdentifierOf(const std::string& agent) {
  return WithSlots("agent-identifier", {{"name", Term::Atom(agent)}});
}

std::string AgentIn(const Term& identifier) {
  const Term name =
      IsLiteral(identifier, "agent-identifier", 0) ? SlotOf(identifier, "name") : identifier;
  return name ? ToText(name) : "";
}

std::string Lowered(std::string_view word) {
  std::string lowered(word);
  for (char& letter : lowered) {
    if ('A' <= letter && letter <= 'Z') letter += 'a' - 'A';
  }
  return lowered;
}

}  // namespace tandem
