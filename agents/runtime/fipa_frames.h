#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "agents/logic/term.h"

// FIPA's frames as terms. Named slots are annotations, so `(book :title "Emma")` is
// `book[title("Emma")]`. A sequence is a list, and a set is `set(List)`.
namespace tandem {

/// A slot with no term is left out.
[[nodiscard]] Term WithSlots(std::string_view functor,
                             std::initializer_list<std::pair<std::string_view, Term>> slots);
/// No term if there is no such slot.
[[nodiscard]] Term SlotOf(const Term& frame, std::string_view name);
/// Of a set or a sequence. Any other term stands for itself alone.
[[nodiscard]] std::vector<Term> MembersOf(const Term& aggregate);
[[nodiscard]] bool IsLiteral(const Term& term, std::string_view functor, std::size_t arity);

/// `'agent-identifier'[name(Agent)]`, and back. A bare name is taken as well.
[[nodiscard]] Term IdentifierOf(const std::string& agent);
[[nodiscard]] std::string AgentIn(const Term& identifier);

/// FIPA compares most words without regard to the case of their ASCII letters.
[[nodiscard]] std::string Lowered(std::string_view word);

}  // namespace tandem
