#include "agents/logic/solver.h"

#include "agents/logic/builtins.h"
#include "agents/logic/open_literal.h"
#include "agents/logic/relations.h"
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

void CheckPending(std::size_t count) {
  if (count > Solver::kMaxPending) {
    throw LogicError("rules call each other too deeply: is there one that never ends?");
  }
}

}  // namespace

bool Solver::Prove(const Term& formula, Base base) {
  const Mark search = mark();
  if (IsRelation(formula.op())) {
    if (Relate(bindings_, formula, base)) return true;
    Undo(search);
    return false;
  }
  if (!Search(search, {formula, base}, Result::kRewritten)) return false;
  Commit(search);
  return true;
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
    if (values.size() == Term::kMaxSize) {
      throw LogicError("a query has more than " + std::to_string(values.size()) + " solutions");
    }
    values.push_back(Rename(bindings_.Instantiate(pattern, base)));
  }
  return values;
}

bool Solver::Search(const Mark& search, Goal goal, Result result) {
  for (; budget_ > 0; --budget_) {
    if (result == Result::kRewritten) {
      result = Reduce(goal);
    } else if (result == Result::kSolved) {
      if (goal.next == kNothingLeft) return true;
      goal = goals_[goal.next];
      result = Reduce(goal);
    } else if (choice_count_ > search.choices) {
      result = Retry(goal);
    } else {
      Undo(search);
      return false;
    }
  }
  throw LogicError("the search was given up, because it takes too long");
}

// Goes back to the latest choice, and on from where its goal had got to.
Solver::Result Solver::Retry(Goal& goal) {
  Choice& choice = choices_.back();
  bindings_.Undo(choice.bindings);
  goal = std::move(choice.goal);
  Cursor cursor = std::move(choice.cursor);
  CutTo({.goals = choice.goals, .choices = choice_count_ - 1});

  if (cursor.scan.table() != nullptr) {
    if (cursor.state && MatchBelief(goal, cursor)) return Result::kSolved;
    return TryClauses(goal, cursor.scan);
  }
  if (cursor.state) return ReduceBuiltin(goal, std::move(cursor.state));
  return cursor.tried > 0 ? ReduceUnknown(goal, cursor.tried) : Result::kRewritten;
}

std::uint32_t Solver::Defer(const Term& formula, const Goal& within) {
  CheckPending(goal_count_);
  goals_.push_back({formula, within.base, within.next, within.depth});
  return goal_count_++;
}

void Solver::Offer(Goal goal, Cursor cursor, Bindings::Mark bindings) {
  CheckPending(choice_count_);
  choices_.push_back({std::move(goal), std::move(cursor), bindings, goal_count_});
  ++choice_count_;
}

Solver::Result Solver::Reduce(Goal& goal) {
  const Term& formula = goal.formula;
  if (!formula) {
    CutTo({.goals = goal_count_, .choices = goal.base});
    return Result::kFailed;
  }
  if (!formula.is_literal()) {
    goal.formula = bindings_.Instantiate(formula, goal.base);
    return goal.formula.is_literal() ? Result::kRewritten : ReduceUnknown(goal, 0);
  }
  switch (formula.op()) {
    case Operator::kNone: return ReduceLiteral(goal);
    case Operator::kBuiltin: return ReduceBuiltin(goal, {});
    case Operator::kTrue: return Result::kSolved;
    case Operator::kAnd: return ReduceConjunction(goal);
    case Operator::kOr:
      Offer({formula[1], goal.base, goal.next, goal.depth}, {}, bindings_.mark());
      break;
    case Operator::kNot: {
      // Success is the alternative. A proof of the operand cuts it away and fails.
      const std::uint32_t choices = choice_count_;
      Offer({Term::Atom("true"_sym), 0, goal.next}, {}, bindings_.mark());
      goal.next = Defer({}, {.base = choices});
      break;
    }
    default: {
      const bool holds = IsRelation(formula.op()) && Relate(bindings_, formula, goal.base);
      return holds ? Result::kSolved : Result::kFailed;
    }
  }
  goal.formula = formula[0];
  return Result::kRewritten;
}

// A relation has one solution at most, so those at the front are settled on the spot.
Solver::Result Solver::ReduceConjunction(Goal& goal) {
  const Term* rest = &goal.formula;
  for (; rest->op() == Operator::kAnd && IsRelation((*rest)[0].op()); rest = &(*rest)[1]) {
    if (!Relate(bindings_, (*rest)[0], goal.base)) return Result::kFailed;
  }
  if (rest->op() == Operator::kAnd) {
    goal.next = Defer((*rest)[1], goal);
    rest = &(*rest)[0];
  }
  goal.formula = *rest;
  return Result::kRewritten;
}

Solver::Result Solver::ReduceLiteral(Goal& goal) {
  const Term& literal = goal.formula;
  ClauseTable* table = knowledge_.FindTable(Predicate::Of(literal));
  if (table == nullptr) return Result::kFailed;
  ClauseTable::Scan scan(
      *table, literal.arity() > 0 ? KeyOf(bindings_.Peek(literal[0], goal.base)) : kAnyKey);
  if (scan.is_long()) Narrow(scan, goal);
  return TryClauses(goal, scan);
}

void Solver::Narrow(ClauseTable::Scan& scan, const Goal& goal) {
  std::vector<Term> arguments;
  for (const Term& argument : goal.formula.args()) {
    // Showing calls no function, but it copies whatever is not ground, which may be much.
    const bool is_written_out = argument.arity() > 0;
    arguments.push_back(is_written_out ? bindings_.Show(argument, goal.base)
                                       : bindings_.Resolve(argument, goal.base));
  }
  scan.Narrow(arguments);
}

// A variable as a formula, as in `Belief[source(bo)]`, takes each predicate in turn.
Solver::Result Solver::ReduceUnknown(Goal& goal, std::uint32_t tried) {
  if (!goal.formula.is_variable() && !goal.formula.is_open_literal()) return Result::kFailed;
  OpenLiteral name = OpenLiteral::Of(goal.formula);
  const bool takes_annotations = name.inner.is_variable() && name.annotations.is_empty_list();
  name.annotations = Term::EmptyList();
  const auto& tables = knowledge_.tables().entries();
  while (tried < tables.size() && !name.Admits(tables[tried]->predicate.functor)) ++tried;
  if (tried == tables.size()) return Result::kFailed;

  Offer(goal, {.tried = tried + 1}, bindings_.mark());
  const auto [functor, arity] = tables[tried]->predicate;
  std::vector<Term> anything(arity);
  for (Term& argument : anything) argument = Term::Variable();
  const Term general =
      Term::Structure(functor, anything, takes_annotations ? Term::Variable() : Term::EmptyList());
  const bool fits = bindings_.Match(name.Whole(), 0, general, Bindings::Side::kRight);
  return fits ? Result::kRewritten : Result::kFailed;
}

Solver::Result Solver::TryClauses(Goal& goal, ClauseTable::Scan& scan) {
  const Bindings::Mark before = bindings_.mark();
  for (auto id = scan.Next(); id != ClauseTable::kNoClause; id = scan.Next()) {
    const Clause& stored = (*scan.table())[id];
    if (!stored.body) {
      if (MatchBelief(goal, {scan, ValueOf(stored)})) return Result::kSolved;
      continue;
    }
    Clause clause = stored;  // Matching may call a function that changes the table.
    const Base base = bindings_.Allocate(clause.slots);
    if (MatchHead(clause.head, base, goal)) {
      if (!scan.done()) Offer(goal, {scan}, before);
      CheckPending(++goal.depth);
      goal.formula = std::move(clause.body);
      goal.base = base;
      return Result::kRewritten;
    }
    bindings_.Undo(before);
  }
  return Result::kFailed;
}

bool Solver::MatchHead(const Term& head, Base base, const Goal& goal) {
  constexpr auto kRight = Bindings::Side::kRight;
  if (!goal.formula.annotations().is_empty_list()) {
    return bindings_.Match(head, base, bindings_.Instantiate(goal.formula, goal.base), kRight);
  }
  const Term* given = goal.formula.args().data();
  for (const Term& parameter : head.args()) {
    if (!bindings_.Pass(*given++, goal.base, parameter, base)) return false;
  }
  return true;
}

// `b[source(S)]` has a solution for each source, so such a goal comes back to the same belief.
bool Solver::MatchBelief(const Goal& goal, const Cursor& cursor) {
  const Bindings::Mark before = bindings_.mark();
  if (!bindings_.MatchLiteral(goal.formula, goal.base, cursor.state, cursor.tried)) {
    bindings_.Undo(before);
    return false;
  }
  if (!goal.formula.annotations().is_ground()) {
    Offer(goal, {cursor.scan, cursor.state, cursor.tried + 1}, before);
  } else if (!cursor.scan.done()) {
    Offer(goal, {cursor.scan}, before);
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

void Solver::Warn(const std::string& text) {
  if (Builtins* builtins = knowledge_.builtins()) builtins->Warn(text);
}

}  // namespace tandem
