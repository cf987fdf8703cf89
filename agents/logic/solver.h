#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "agents/logic/bindings.h"
#include "agents/logic/knowledge_base.h"

namespace tandem {

/// Finds what makes a formula hold, by depth-first search over beliefs and rules.
///
/// Its stacks are its own, not the C++ stack, so a search can be left open between solutions while
/// others run above it: that is how a plan loops over a query. Searches end in reverse order.
class Solver final : private Evaluator {
 public:
  /// Limits on a search, past which it throws `LogicError` rather than exhaust the memory.
  static constexpr std::size_t kMaxPending = std::size_t{1} << 21;
  static constexpr int kMaxNestedBuiltins = 200;

  /// The height of every stack. The mark from before a search stands for that search.
  struct Mark {
    Bindings::Mark bindings;
    std::uint32_t goals = 0;
    std::uint32_t choices = 0;
  };

  explicit Solver(KnowledgeBase& knowledge) : knowledge_(knowledge), bindings_(this) {}
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Binds `formula` to its first solution. If it has none, nothing changes.
  [[nodiscard]] bool Prove(const Term& formula, Base base);

  /// Starts a search, whose solutions `Next` then gives.
  [[nodiscard]] Mark Open(const Term& formula, Base base);
  /// Undoes all since the last solution and binds the next. With none left, the search has ended.
  [[nodiscard]] bool Next(const Mark& search);

  /// Ends a search at the solution that it has reached, as `Prove` does.
  void Commit(const Mark& search);
  /// The value of `pattern` in each solution of `formula`.
  [[nodiscard]] std::vector<Term> Collect(const Term& pattern, const Term& formula, Base base);

  [[nodiscard]] Mark mark() const {
    return {bindings_.mark(), static_cast<std::uint32_t>(goals_.size()),
            static_cast<std::uint32_t>(choices_.size())};
  }
  /// Ends the searches since `mark`, and undoes every binding since.
  void Undo(const Mark& mark);
  /// Ends the searches since `mark`, and leaves variables bound for good.
  void Forget(const Mark& mark);

  [[nodiscard]] Bindings& bindings() { return bindings_; }
  [[nodiscard]] KnowledgeBase& knowledge() { return knowledge_; }

 private:
  static constexpr std::uint32_t kNothingLeft = std::numeric_limits<std::uint32_t>::max();

  // A formula to prove, and the index in `goals_` of the one that comes after it.
  // With no formula, it refutes a negation: `base` is then the height of `choices_` to cut back to.
  struct Goal {
    Term formula;
    Base base = 0;
    std::uint32_t next = kNothingLeft;
  };

  // How far a goal with several solutions has got.
  struct Cursor {
    ClauseTable::Rank after = ClauseTable::kBeforeAll;
    Term state;                  // A built-in's own, or the belief at `after` as it then was.
    std::uint32_t pairings = 0;  // Of that belief's annotations, tried so far.
  };

  struct Choice {
    Goal goal;
    Cursor cursor;
    Bindings::Mark bindings;
    std::uint32_t goals;
  };

  enum class Result { kFailed, kSolved, kRewritten };

  bool Search(const Mark& search, Goal goal, Result result);
  Result Reduce(Goal& goal, Cursor cursor);
  Result ReduceLiteral(Goal& goal, const Cursor& cursor);
  Result ReduceBuiltin(const Goal& goal, Term resumed);
  bool MatchBelief(const Goal& goal, const Cursor& cursor);
  bool Relate(const Term& relation, Base base);
  std::uint32_t Defer(Goal goal);
  void Offer(Goal goal, Cursor cursor, Bindings::Mark bindings);
  void CutTo(const Mark& mark);
  Term Evaluate(const Term& call, Base base) override;

  KnowledgeBase& knowledge_;
  Bindings bindings_;
  std::vector<Goal> goals_;
  std::vector<Choice> choices_;
  int nested_builtins_ = 0;
};

}  // namespace tandem
