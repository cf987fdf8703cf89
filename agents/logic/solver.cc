#include "agents/logic/solver.h"

#include "agents/logic/builtins.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

// A built-in such as `.findall` searches from inside a search, and that does use the C++ stack.
class NestingGuard {
 public:
  explicit NestingGuard(int& depth) : depth_(depth) {
    if (depth_ == Solver::kMaxNestedBuiltins) {
      throw LogicError("queries nest more than " + std::to_string(depth_) + " deep");
    }
    ++depth_;
  }
  ~NestingGuard() { --depth_; }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;

 private:
  int& depth_;
};

Term True() {
  static const Symbol kTrue("true");
  return Term::Atom(kTrue);
}

void CheckPending(std::size_t count) {
  if (count > Solver::kMaxPending) {
    throw LogicError("rules call each other too deeply: is there one that never ends?");
  }
}

}  // namespace

bool Solver::Prove(const Term& formula, Base base) {
  const Mark search = mark();
  if (!Search(search, {formula, base}, Result::kRewritten)) return false;
  Commit(search);
  return true;
}

void Solver::Commit(const Mark& search) {
  CutTo(search);
  bindings_.Forget({search.bindings.slots, bindings_.mark().trail});
}

Solver::Mark Solver::Open(const Term& formula, Base base) {
  const Mark search = mark();
  Offer({formula, base}, {}, search.bindings);
  return search;
}

bool Solver::Next(const Mark& search) { return Search(search, {}, Result::kFailed); }

std::vector<Term> Solver::Collect(const Term& pattern, const Term& formula, Base base) {
  std::vector<Term> values;
  for (const Mark search = Open(formula, base); Next(search);) {
    values.push_back(Rename(bindings_.Instantiate(pattern, base)));
  }
  return values;
}

void Solver::CutTo(const Mark& mark) {
  goals_.resize(mark.goals);
  choices_.resize(mark.choices);
}

void Solver::Undo(const Mark& mark) {
  CutTo(mark);
  bindings_.Undo(mark.bindings);
}

void Solver::Forget(const Mark& mark) {
  CutTo(mark);
  bindings_.Forget(mark.bindings);
}

bool Solver::Search(const Mark& search, Goal goal, Result result) {
  while (true) {
    if (result == Result::kRewritten) {
      result = Reduce(goal, {});
    } else if (result == Result::kSolved) {
      if (goal.next == kNothingLeft) return true;
      goal = goals_[goal.next];
      result = Result::kRewritten;
    } else if (choices_.size() > search.choices) {
      Choice choice = std::move(choices_.back());
      choices_.pop_back();
      goals_.resize(choice.goals);
      bindings_.Undo(choice.bindings);
      goal = std::move(choice.goal);
      result = Reduce(goal, std::move(choice.cursor));
    } else {
      Undo(search);
      return false;
    }
  }
}

std::uint32_t Solver::Defer(Goal goal) {
  CheckPending(goals_.size());
  goals_.push_back(std::move(goal));
  return goals_.size() - 1;
}

void Solver::Offer(Goal goal, Cursor cursor, Bindings::Mark bindings) {
  CheckPending(choices_.size());
  choices_.push_back({std::move(goal), std::move(cursor), bindings, mark().goals});
}

Solver::Result Solver::Reduce(Goal& goal, Cursor cursor) {
  const Term& formula = goal.formula;
  if (!formula) {
    choices_.resize(goal.base);
    return Result::kFailed;
  }
  if (!formula.is_literal()) {
    goal.formula = bindings_.Peek(formula, goal.base);
    return goal.formula.is_literal() ? Result::kRewritten : Result::kFailed;
  }
  switch (formula.op()) {
    case Operator::kNone: return ReduceLiteral(goal, cursor);
    case Operator::kBuiltin: return ReduceBuiltin(goal, std::move(cursor.state));
    case Operator::kTrue: return Result::kSolved;
    case Operator::kFalse: return Result::kFailed;
    case Operator::kAnd: goal.next = Defer({formula[1], goal.base, goal.next}); break;
    case Operator::kOr: Offer({formula[1], goal.base, goal.next}, {}, bindings_.mark()); break;
    case Operator::kNot: {
      // Success is the alternative. A proof of the operand cuts it away and fails.
      const std::uint32_t choices = choices_.size();
      Offer({True(), 0, goal.next}, {}, bindings_.mark());
      goal.next = Defer({Term(), choices});
      break;
    }
    default: return Relate(formula, goal.base) ? Result::kSolved : Result::kFailed;
  }
  goal.formula = formula[0];
  return Result::kRewritten;
}

bool Solver::Relate(const Term& relation, Base base) {
  const Term right = bindings_.Instantiate(relation[1], base);
  if (relation.op() == Operator::kUnify) return bindings_.Match(relation[0], base, right);
  const std::weak_ordering order = bindings_.Instantiate(relation[0], base) <=> right;
  switch (relation.op()) {
    case Operator::kEqual: return std::is_eq(order);
    case Operator::kNotEqual: return std::is_neq(order);
    case Operator::kLess: return std::is_lt(order);
    case Operator::kLessOrEqual: return std::is_lteq(order);
    case Operator::kGreater: return std::is_gt(order);
    case Operator::kGreaterOrEqual: return std::is_gteq(order);
    default: return false;
  }
}

Solver::Result Solver::ReduceLiteral(Goal& goal, const Cursor& cursor) {
  if (cursor.state && MatchBelief(goal, cursor)) return Result::kSolved;
  const Term& literal = goal.formula;
  ClauseTable* table = knowledge_.FindTable(Predicate::Of(literal));
  if (table == nullptr) return Result::kFailed;
  const ClauseTable::Key key = literal.arity() > 0
                                   ? ClauseTable::KeyOf(bindings_.Peek(literal[0], goal.base))
                                   : std::nullopt;

  for (auto entry = table->FindAfter(cursor.after, key); entry;) {
    const Clause clause = *entry->clause;
    const ClauseTable::Rank rank = entry->rank;
    const Bindings::Mark before = bindings_.mark();
    const Base base = bindings_.Allocate(clause.slots);
    const bool matches =
        clause.body ? bindings_.Match(clause.head, base, bindings_.Instantiate(literal, goal.base),
                                      Bindings::Side::kRight)
                    : MatchBelief(goal, {rank, bindings_.Instantiate(clause.head, base)});
    entry = table->FindAfter(rank, key);
    if (!matches) {
      bindings_.Undo(before);
      continue;
    }
    if (entry && (clause.body || literal.annotations().is_ground())) Offer(goal, {rank}, before);
    if (!clause.body) return Result::kSolved;
    // Even a last call takes a place on the stack, so that an endless rule meets the limit.
    goal = {clause.body, base, Defer({True(), 0, goal.next})};
    return Result::kRewritten;
  }
  return Result::kFailed;
}

// `b[source(S)]` has a solution for each source, so such a goal comes back to the same belief.
bool Solver::MatchBelief(const Goal& goal, const Cursor& cursor) {
  const Bindings::Mark before = bindings_.mark();
  if (!bindings_.MatchLiteral(goal.formula, goal.base, cursor.state, cursor.pairings)) {
    bindings_.Undo(before);
    return false;
  }
  if (!goal.formula.annotations().is_ground()) {
    Offer(goal, {cursor.after, cursor.state, cursor.pairings + 1}, before);
  }
  return true;
}

Solver::Result Solver::ReduceBuiltin(const Goal& goal, Term resumed) {
  Builtins* builtins = knowledge_.builtins();
  if (builtins == nullptr) throw LogicError("unknown action " + goal.formula.functor().name());
  const NestingGuard guard(nested_builtins_);
  const Bindings::Mark before = bindings_.mark();
  BuiltinCall call{*this, goal.formula, goal.base, {}, std::move(resumed)};
  const bool holds = builtins->Prove(call);
  if (call.resume_from) Offer(goal, {.state = std::move(call.resume_from)}, before);
  return holds ? Result::kSolved : Result::kFailed;
}

Term Solver::Evaluate(const Term& call, Base base) {
  Builtins* builtins = knowledge_.builtins();
  if (builtins == nullptr) return {};
  const NestingGuard guard(nested_builtins_);
  BuiltinCall evaluation{*this, call, base};
  return builtins->Evaluate(evaluation);
}

}  // namespace tandem
