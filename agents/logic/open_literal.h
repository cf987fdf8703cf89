#pragma once

#include "agents/logic/term.h"

namespace tandem {

/// A literal whose name is not yet known in full: `Goal[urgent]`, `~Fact` or `Space::at(home)`.
/// It is an expression, which becomes a plain literal once its variables are bound.
struct OpenLiteral {
  Term space = Term::EmptyList();  ///< An atom, a variable, or `[]` if none is written.
  bool negated = false;
  Term inner;  ///< A variable, or a literal if `space` is a variable.
  Term annotations = Term::EmptyList();

  /// @param term One that `is_open_literal`, or else a variable.
  [[nodiscard]] static OpenLiteral Of(const Term& term);

  /// The plain literal if enough is known, and otherwise the expression.
  [[nodiscard]] Term Whole() const;

  /// Whether it could stand for a literal with that functor. As in Jason, a variable stands for
  /// one outside the default namespace only if it is given a namespace.
  [[nodiscard]] bool Admits(Symbol functor) const;
  /// What is left of `functor` for `inner` to match.
  [[nodiscard]] Symbol Strip(Symbol functor) const;
};

}  // namespace tandem
