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

/// Calls `visit` at each occurrence of a variable in `value`.
template <std::invocable<const Term&> Visit>
void ForEachVariable(const Term& value, Visit&& visit) {
  const Term* rest = &value;
  for (; rest->is_cons() && !rest->is_ground(); rest = &rest->tail()) {
    ForEachVariable(rest->head(), visit);
  }
  if (rest->is_ground()) return;
  if (rest->is_variable()) visit(*rest);
  for (const Term& arg : rest->args()) ForEachVariable(arg, visit);
  ForEachVariable(rest->annotations(), visit);
}

/// `value` with a slot in place of each variable, to be stored and used many times.
[[nodiscard]] Pattern Generalise(const Term& value);

/// `value` with new variables, so that binding them leaves the original alone.
[[nodiscard]] Term Rename(const Term& value);

}  // namespace tandem
