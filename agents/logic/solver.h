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
  void Commit(const Mark& search) {
    CutTo(search);
    bindings_.Release(search.bindings.slots);
  }
  /// The value of `pattern` in each solution of `formula`.
  [[nodiscard]] std::vector<Term> Collect(const Term& pattern, const Term& formula, Base base);

  /// After this many more steps, searches throw `LogicError`.
  void set_budget(std::uint64_t steps) { budget_ = steps; }

  [[nodiscard]] Mark mark() const { return {bindings_.mark(), goal_count_, choice_count_}; }
  /// Ends the searches since `mark`, and undoes every binding since.
  void Undo(const Mark& mark) {
    CutTo(mark);
    bindings_.Undo(mark.bindings);
  }
  /// Ends the searches since `mark`, and leaves variables bound for good.
  void Forget(const Mark& mark) {
    CutTo(mark);
    bindings_.Forget(mark.bindings);
  }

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
    std::uint32_t depth = 0;  // How many rules it is inside.
  };

  // How far a goal with several solutions has got.
  struct Cursor {
    ClauseTable::Scan scan;
    Term state;               // A built-in's own, or the belief that matched as it then was.
    std::uint32_t tried = 0;  // Pairings of that belief's annotations, or tables.
  };

  struct Choice {
    Goal goal;
    Cursor cursor;
    Bindings::Mark bindings;
    std::uint32_t goals;
  };

  enum class Result { kFailed, kSolved, kRewritten };

  bool Search(const Mark& search, Goal goal, Result result);
  Result Retry(Goal& goal);
  Result Reduce(Goal& goal);
  Result ReduceConjunction(Goal& goal);
  Result ReduceLiteral(Goal& goal);
  void Narrow(ClauseTable::Scan& scan, const Goal& goal);
  Result ReduceUnknown(Goal& goal, std::uint32_t tried);
  Result ReduceBuiltin(const Goal& goal, Term resumed);
  Result TryClauses(Goal& goal, ClauseTable::Scan& scan);
  bool MatchHead(const Term& head, Base base, const Goal& goal);
  bool MatchBelief(const Goal& goal, const Cursor& cursor);
  std::uint32_t Defer(const Term& formula, const Goal& within);
  void Offer(Goal goal, Cursor cursor, Bindings::Mark bindings);
  void CutTo(const Mark& mark) {
    for (; goal_count_ > mark.goals; --goal_count_) goals_.pop_back();
    for (; choice_count_ > mark.choices; --choice_count_) choices_.pop_back();
  }
  Term Evaluate(const Term& call, Base base) override;
  void Warn(const std::string& text) override;

  KnowledgeBase& knowledge_;
  Bindings bindings_;
  std::uint32_t goal_count_ = 0;  // The sizes of the two below, which every mark reads.
  std::uint32_t choice_count_ = 0;
  std::vector<Goal> goals_;
  std::vector<Choice> choices_;
  std::uint64_t budget_ = std::numeric_limits<std::uint64_t>::max();
  int nested_builtins_ = 0;
};

}  // namespace tandem
