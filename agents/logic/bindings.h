#pragma once

#include <cstdint>
#include <vector>

#include "agents/logic/term.h"

namespace tandem {

/// Where one use of a plan or a rule has its slots: its slot `i` is slot `base + i` of the stack.
using Base = std::uint32_t;

/// Gives meaning to expressions other than arithmetic, such as `math.sqrt(X)`.
class Evaluator {
 public:
  /// The result of the call, or no term if it must wait for its arguments to be bound.
  virtual Term Evaluate(const Term& call, Base base) = 0;

 protected:
  ~Evaluator() = default;
};

/// What variables stand for: a stack of slots, and a trail by which any binding can be undone.
///
/// Matching a pattern fills its slots in place, so choosing a plan or finding a belief allocates
/// nothing. A variable is made only when an empty slot has to be passed on.
class Bindings {
 public:
  struct Mark {
    std::uint32_t slots = 0;
    std::uint32_t trail = 0;
  };

  /// Annotations unify as a subset, so it matters which term is on the left of the `=`.
  enum class Side : bool { kLeft, kRight };

  explicit Bindings(Evaluator* evaluator = nullptr) : evaluator_(evaluator) {}

  /// Makes room for one use of a pattern with `count` slots.
  [[nodiscard]] Base Allocate(std::uint32_t count) {
    const Base base = slots_.size();
    slots_.resize(base + count);
    return base;
  }

  /// The value of `pattern`: bound variables are replaced, and expressions are evaluated.
  [[nodiscard]] Term Instantiate(const Term& pattern, Base base = 0) {
    return pattern.is_ground() ? pattern : Build(pattern, base, 0);
  }

  /// Like `Instantiate`, for showing to people: it calls no function, binds nothing and never
  /// throws.
  [[nodiscard]] Term Show(const Term& pattern, Base base);

  /// Like `Instantiate`, for the outermost term alone. An empty slot gives no term.
  [[nodiscard]] Term Peek(const Term& pattern, Base base);

  /// Unifies a pattern with a value. On failure, some bindings may remain to be undone.
  [[nodiscard]] bool Match(const Term& pattern, Base base, const Term& value,
                           Side side = Side::kLeft) {
    return MatchAt(pattern, {base, side, 0}, value);
  }
  [[nodiscard]] bool Unify(const Term& left, const Term& right) { return Match(left, 0, right); }

  /// Like `Match` for two literals, whose annotations may pair up in several ways. The first
  /// `skipped` of those are passed over.
  [[nodiscard]] bool MatchLiteral(const Term& pattern, Base base, const Term& value,
                                  std::uint32_t skipped);

  [[nodiscard]] Mark mark() const {
    return {static_cast<std::uint32_t>(slots_.size()), static_cast<std::uint32_t>(trail_.size())};
  }
  /// Undoes every binding made since `mark`, and frees the slots allocated since.
  void Undo(Mark mark);
  /// Frees the slots and the trail above `mark`, and leaves variables as they are bound.
  void Forget(Mark mark) {
    slots_.resize(mark.slots);
    trail_.resize(mark.trail);
  }
  /// Puts the unbound variables of `value` on the trail. `Undo` then resets them, even if the
  /// record of their binding has been forgotten.
  void Remember(const Term& value);

 private:
  struct Context {
    Base base;
    Side side;
    std::uint32_t depth;

    [[nodiscard]] Context Deeper() const;
    [[nodiscard]] Context Flipped() const;
  };

  static const Term& Follow(const Term& term);
  static bool Occurs(const Term& variable, const Term& value, std::uint32_t depth);

  Term Build(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildList(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildStructure(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildExpression(const Term& pattern, Base base, std::uint32_t depth);

  bool MatchAt(const Term& pattern, Context context, const Term& value);
  bool MatchSlot(const Term& slot, Context context, const Term& value);
  bool MatchList(const Term& pattern, Context context, const Term& value);
  bool MatchArguments(const Term& pattern, Context context, const Term& value);
  bool MatchAnnotations(const Term& pattern, Context context, const Term& value,
                        std::uint32_t skipped);
  bool MatchSubset(const Term& wanted, Context context, std::vector<Term>& unpaired,
                   std::uint32_t& skipped);

  void Fill(const Term& slot, Base base, Term value);
  bool Bind(const Term& variable, Term value);

  Evaluator* evaluator_;
  std::vector<Term> slots_;
  std::vector<Term> trail_;  // Variables, and slots numbered from the bottom of the stack.
};

/// Whether two values unify. It binds nothing.
[[nodiscard]] bool CanUnify(const Term& left, const Term& right);

}  // namespace tandem
