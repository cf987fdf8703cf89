#pragma once

#include <cstddef>
#include <functional>

#include "agents/logic/term.h"

namespace tandem {

/// A functor with an arity, such as `at/2`: what beliefs, plans and functions are filed under.
struct Predicate {
  Symbol functor;
  std::size_t arity;

  [[nodiscard]] static Predicate Of(const Term& literal) {
    return {literal.functor(), literal.arity()};
  }

  friend bool operator==(const Predicate&, const Predicate&) = default;
};

}  // namespace tandem

template <>
struct std::hash<tandem::Predicate> {
  std::size_t operator()(const tandem::Predicate& predicate) const noexcept {
    return predicate.functor.hash() + predicate.arity;
  }
};
