#pragma once

#include <cstdint>

#include "agents/logic/term.h"

// These take values whose variables are unbound, as `Bindings::Instantiate` gives them.
namespace tandem {

/// A term with slots, and how many it needs.
struct Pattern {
  Term term;
  std::uint32_t slots = 0;
};

/// Calls `visit` at each occurrence of a variable or a slot in `term`, in the order written.
template <std::invocable<const Term&> Visit>
void ForEachVariable(const Term& term, Visit&& visit) {
  if (term.is_variable() || term.is_slot()) return static_cast<void>(visit(term));
  const auto search = [&](const Term& part) {
    if (!part.is_ground()) ForEachVariable(part, visit);
  };
  if (term.is_cons()) {
    const Term* rest = &term;
    for (; rest->is_cons() && !rest->is_ground(); rest = &rest->tail()) search(rest->head());
    return search(*rest);
  }
  for (const Term& arg : term.args()) search(arg);
  search(term.annotations());
}

/// `value` with a slot in place of each variable, to be stored and used many times.
[[nodiscard]] Pattern Generalise(const Term& value);

/// `value` with new variables, so that binding them leaves the original alone.
[[nodiscard]] Term Rename(const Term& value);

/// The same, with copies of its collections too: what another agent may be given.
[[nodiscard]] Term Detach(const Term& value);

}  // namespace tandem
