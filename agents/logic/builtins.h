#pragma once

#include "agents/logic/bindings.h"

namespace tandem {

class Solver;

/// One use of a built-in, such as `.member(X, [a, b])` in a rule.
struct BuiltinCall {
  Solver& solver;
  const Term& pattern;
  Base base;
  /// No term at first. A built-in that has more solutions sets this to whatever it needs to find
  /// them, and gets that back as `resumed` when the solver backtracks.
  Term resume_from;
  const Term resumed;
};

/// The predicates and functions that are written in C++.
class Builtins {
 public:
  /// Whether the call holds, binding its arguments if so.
  virtual bool Prove(BuiltinCall& call) = 0;
  /// The result of a function, or no term if it must wait for its arguments to be bound.
  virtual Term Evaluate(BuiltinCall& call) = 0;
  /// What follows from the beliefs may have changed, though none has.
  virtual void OnNewRule() = 0;
  /// Told of a mistake that does not stop the search.
  virtual void Warn(const std::string& text) = 0;

 protected:
  ~Builtins() = default;
};

}  // namespace tandem
