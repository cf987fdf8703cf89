#pragma once

#include <cstdint>
#include <string>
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
  /// Told of a mistake that does not stop the evaluation.
  virtual void Warn(const std::string& text) = 0;

 protected:
  ~Evaluator() = default;
};

/// What variables stand for: a stack of slots, and trails by which any binding can be undone.
///
/// Matching a pattern fills its slots in place, so choosing a plan or finding a belief allocates
/// nothing. A variable is made only when an empty slot has to be passed on.
class Bindings {
 public:
  /// The height of the stack, of the trail of filled slots, and of that of bound variables.
  struct Mark {
    std::uint32_t slots = 0;
    std::uint32_t filled = 0;
    std::uint32_t bound = 0;
  };

  /// Annotations unify as a subset, so it matters which term is on the left of the `=`.
  enum class Side : bool { kLeft, kRight };

  explicit Bindings(Evaluator* evaluator = nullptr) : evaluator_(evaluator) {}

  /// Makes room for one use of a pattern with `count` slots.
  [[nodiscard]] Base Allocate(std::uint32_t count) {
    const Base base = height_.slots;
    height_.slots += count;
    if (height_.slots > room_) [[unlikely]]
      Grow();
    return base;
  }

  /// The value of `pattern`: bound variables are replaced, and expressions are evaluated.
  [[nodiscard]] Term Instantiate(const Term& pattern, Base base = 0) {
    return Part(pattern, base, 0);
  }
  /// The same, and quicker, for a structure that is no plan or rule.
  [[nodiscard]] Term InstantiateStructure(const Term& pattern, Base base) {
    return BuildStructure(pattern, base, 1);
  }
  /// Like `Instantiate`, for showing to people: it calls no function, binds nothing and never
  /// throws.
  [[nodiscard]] Term Show(const Term& pattern, Base base);
  /// Like `Instantiate`, for the outermost term alone. An empty slot gives no term.
  [[nodiscard]] Term Peek(const Term& pattern, Base base) {
    const Term& term = Resolve(pattern, base);
    return term.is_expression() ? Build(Term(term), base, 0) : term;
  }
  /// The same, but it evaluates nothing.
  [[nodiscard]] const Term& Resolve(const Term& pattern, Base base) const {
    return Follow(pattern.is_slot() ? slots_[base + pattern.slot()] : pattern);
  }
  [[nodiscard]] bool IsUnbound(const Term& pattern, Base base) const {
    const Term& term = Resolve(pattern, base);
    return !term || term.is_variable();
  }
  /// Sets `number` and succeeds if `pattern` is plain arithmetic on what is bound to numbers.
  [[nodiscard]] bool Compute(const Term& pattern, Base base, double& number) const {
    if (pattern.is_expression()) return ComputeOperator(pattern, base, number);
    const Term* term = pattern.is_slot() ? &slots_[base + pattern.slot()] : &pattern;
    if (!term->is_number()) [[unlikely]] {
      term = &Follow(*term);
      if (!term->is_number()) return false;
    }
    number = term->number();
    return true;
  }

  /// Unifies a pattern with a value. On failure, some bindings may remain to be undone.
  [[nodiscard]] bool Match(const Term& pattern, Base base, const Term& value,
                           Side side = Side::kLeft) {
    return MatchPart(pattern, {base, side, 0}, value);
  }
  [[nodiscard]] bool Unify(const Term& left, const Term& right) { return Match(left, 0, right); }

  /// Like `Match` for two literals of one predicate, whose annotations may pair up in several
  /// ways. The first `skipped` of those are passed over.
  [[nodiscard]] bool MatchLiteral(const Term& pattern, Base base, const Term& value,
                                  std::uint32_t skipped = 0) {
    const Context context{base, Side::kLeft, 0};
    const Term* offered = value.args().data();
    for (const Term& arg : pattern.args()) {
      if (!MatchPart(arg, context, *offered++)) return false;
    }
    return pattern.annotations().is_empty_list() ||
           MatchAnnotations(pattern.annotations(), context, value.annotations(), skipped);
  }

  /// The same for slots that were allocated after the latest mark, and so need no trail.
  [[nodiscard]] bool MatchFresh(const Term& pattern, Base base, const Term& value) {
    if (pattern.is_atom()) return true;
    const std::span<const Term> args = pattern.args();
    for (std::size_t i = 0; i < args.size(); ++i) {
      if (!MatchFresh(args[i], {base, Side::kLeft, 0}, value[i])) return false;
    }
    return pattern.annotations().is_empty_list() ||
           MatchAnnotations(pattern.annotations(), {base, Side::kLeft, 0}, value.annotations(), 0);
  }

  /// Gives a rule's `parameter`, whose slots are as fresh, the value of its caller's `argument`.
  [[nodiscard]] bool Pass(const Term& argument, Base caller, const Term& parameter, Base base) {
    if (!parameter.is_slot() || slots_[base + parameter.slot()]) {
      return Match(parameter, base, Share(argument, caller), Side::kRight);
    }
    Term value = Share(argument, caller);
    new (&slots_[base + parameter.slot()]) Term(std::move(value));
    return true;
  }

  [[nodiscard]] Mark mark() const { return height_; }
  /// Undoes every binding made since `mark`, and frees the slots allocated since.
  void Undo(const Mark& mark) {
    for (std::uint32_t i = mark.filled; i < height_.filled; ++i) slots_[filled_[i]].Clear();
    if (height_.bound > mark.bound) UnbindVariables(mark.bound);
    Forget(mark);
  }
  /// Undoes only the bindings of variables, back to where that trail had this height.
  void UnbindVariables(std::uint32_t bound);
  /// Frees the slots and the trails above `mark`, and leaves variables as they are bound.
  void Forget(const Mark& mark) {
    Term* const end = slots_.data() + height_.slots;
    for (Term* slot = slots_.data() + mark.slots; slot < end; ++slot) slot->Clear();
    for (; height_.bound > mark.bound; --height_.bound) bound_.pop_back();
    height_.slots = mark.slots;
    height_.filled = mark.filled;
  }
  /// Frees the slots from `base` up, and keeps the trails.
  void Release(Base base) { Forget({base, height_.filled, height_.bound}); }
  /// Puts the unbound variables of `value` on the trail. `Undo` then resets them, even if the
  /// record of their binding has been forgotten.
  void Remember(const Term& value);

 private:
  struct Context {
    Base base;
    Side side;
    std::uint32_t depth;

    [[nodiscard]] Context Deeper() const { return {base, side, Below(depth)}; }
    [[nodiscard]] Context Flipped() const {
      return {0, side == Side::kLeft ? Side::kRight : Side::kLeft, depth};
    }
  };
  struct Pairing;

  // Bindings can chain terms deeper than any one of them nests, so each walk counts for itself.
  static std::uint32_t Below(std::uint32_t depth) {
    Term::CheckDepth(depth);
    return depth + 1;
  }
  static const Term& Follow(const Term& term) {
    const Term* end = &term;
    while (end->is_variable() && end->binding()) end = &end->binding();
    return *end;
  }
  void Fill(std::uint32_t index, const Term& value) {
    new (&slots_[index]) Term(value);  // It is empty, so there is nothing to release.
    if (height_.filled == filled_.size()) filled_.resize(2 * filled_.size() + 8);
    filled_[height_.filled++] = index;
  }

  // A value that will do for matching. It may still have bound variables in it, so a long list
  // that is passed on costs nothing.
  Term Share(const Term& pattern, Base base) {
    if (!pattern.is_slot() || !slots_[base + pattern.slot()]) return Instantiate(pattern, base);
    return slots_[base + pattern.slot()];
  }

  // These two settle the commonest cases without a call.
  Term Part(const Term& pattern, Base base, std::uint32_t depth) {
    const Term& term = Resolve(pattern, base);
    if (term.is_ground() && term) return term;
    return Build(pattern, base, depth);
  }
  bool MatchPart(const Term& pattern, Context context, const Term& value) {
    if (pattern.is_slot() && !slots_[context.base + pattern.slot()]) {
      Fill(context.base + pattern.slot(), Follow(value));
      return true;
    }
    const Term& known = pattern.is_slot() ? slots_[context.base + pattern.slot()] : pattern;
    if (known.is_number() && value.is_number() && known.number() == value.number()) return true;
    return MatchAt(pattern, context, value);
  }

  bool MatchFresh(const Term& pattern, Context context, const Term& value) {
    if (!pattern.is_slot() || slots_[context.base + pattern.slot()]) [[unlikely]] {
      return MatchPart(pattern, context, value);
    }
    new (&slots_[context.base + pattern.slot()]) Term(Follow(value));
    return true;
  }

  // In bindings.cc.
  void Grow();
  bool ComputeOperator(const Term& pattern, Base base, double& number) const;
  Term Build(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildSlot(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildList(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildStructure(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildWithoutCalls(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildExpression(const Term& pattern, Base base, std::uint32_t depth);
  Term BuildArithmetic(const Term& pattern, Base base, std::uint32_t depth);

  // In unification.cc.
  static bool Occurs(const Term& variable, const Term& value, std::uint32_t depth);
  bool Bind(const Term& variable, Term value);
  bool MatchAt(const Term& pattern, Context context, const Term& value);
  bool MatchList(const Term& pattern, Context context, const Term& value);
  bool MatchStructure(const Term& pattern, Context context, const Term& value);
  bool MatchBodies(const Term& pattern, Context context, const Term& value);
  bool MatchExpressions(const Term& pattern, Context context, const Term& value);
  bool MatchOpenLiteral(const Term& open, Context context, const Term& value);
  bool MatchAnnotations(const Term& own, Context context, const Term& other, std::uint32_t skipped);
  bool MatchSubset(const Term& wanted, Context context, Pairing& pairing);

  Evaluator* evaluator_;
  Mark height_;
  std::uint32_t room_ = 0;   // The size of `slots_`.
  std::vector<Term> slots_;  // Those above the height are empty.
  std::vector<std::uint32_t> filled_;
  std::vector<Term> bound_;
};

/// Whether two values unify. It binds nothing.
[[nodiscard]] bool CanUnify(const Term& left, const Term& right);

}  // namespace tandem
