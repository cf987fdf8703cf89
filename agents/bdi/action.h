#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/logic/builtins.h"
#include "agents/logic/predicate.h"
#include "agents/logic/solver.h"
#include "agents/runtime/task.h"

namespace tandem {

class Agent;
class Intention;
class Reasoner;

/// One call of an action, such as `.print(X)`, and all that the action may use.
/// A copy stays valid for as long as the action lasts.
class ActionCall {
 public:
  /// A step of a plan.
  ActionCall(Reasoner& reasoner, Intention& intention, Term pattern);
  /// Part of a query.
  ActionCall(Reasoner& reasoner, BuiltinCall& query);

  [[nodiscard]] Reasoner& reasoner() const { return reasoner_; }
  [[nodiscard]] Agent& agent() const;
  /// As opposed to a part of a query.
  [[nodiscard]] bool is_step() const { return intention_ != nullptr; }
  /// The intention whose step it is. @throws LogicError in a query.
  [[nodiscard]] Intention& intention() const;
  [[nodiscard]] std::size_t size() const { return pattern_.arity(); }
  /// The call as it is written, with slots for its variables.
  [[nodiscard]] const Term& pattern() const { return pattern_; }
  /// The call with the values of its arguments, and variables of its own.
  [[nodiscard]] Term Whole() const;

  /// The value of an argument. The typed forms throw `ArgumentError` if it is of another kind.
  /// Each evaluates it afresh, so a function in it is called again.
  [[nodiscard]] Term operator[](std::size_t index) const { return ValueOf(pattern_[index]); }
  [[nodiscard]] double Number(std::size_t index) const;
  /// An atom's name or a string's characters.
  [[nodiscard]] std::string Text(std::size_t index) const;
  [[nodiscard]] Term List(std::size_t index) const;
  [[nodiscard]] Term Literal(std::size_t index) const;
  /// An argument with its variables' values, and with no function called.
  [[nodiscard]] Term Shown(std::size_t index) const {
    return solver_.bindings().Show(pattern_[index], base_);
  }
  [[nodiscard]] bool IsUnbound(std::size_t index) const {
    return solver_.bindings().IsUnbound(pattern_[index], base_);
  }
  /// Whether all the variables in an argument are bound. It calls no function.
  [[nodiscard]] bool IsGround(std::size_t index) const;
  [[noreturn]] void Reject(std::size_t index, std::string_view expected) const;
  /// The value of any pattern over the caller's slots.
  [[nodiscard]] Term ValueOf(const Term& pattern) const {
    return solver_.bindings().Instantiate(pattern, base_);
  }

  /// Unifies an argument with `value`. If that fails, nothing is bound.
  /// @param side Where the argument stands: the left's annotations must be among the right's.
  [[nodiscard]] bool Unify(std::size_t index, const Term& value,
                           Bindings::Side side = Bindings::Side::kLeft) const;
  /// Takes an argument as a formula, and binds its first solution.
  [[nodiscard]] bool Prove(std::size_t index) const;
  /// The same for any formula.
  [[nodiscard]] bool Solve(const Term& formula) const { return solver_.Prove(formula, base_); }
  /// Whether `Prove` would succeed. It binds nothing.
  [[nodiscard]] bool Holds(std::size_t index) const;
  /// How many solutions it has.
  [[nodiscard]] std::size_t Count(std::size_t index) const;
  /// The value of the argument `item` in each solution of the argument `formula`.
  [[nodiscard]] std::vector<Term> Collect(std::size_t item, std::size_t formula) const;

  /// Gives the solutions `find(state)`, in turn as a query backtracks. `find` binds the one for
  /// `state` and says whether there is one; it sets `state` to the next, or to no term at the last.
  template <class Find>
  [[nodiscard]] bool Enumerate(Term first, Find find) const;
  /// Gives a solution for each of `candidates()` that `accept` binds. The list is made only once.
  template <class Candidates, class Accept>
  [[nodiscard]] bool ForEach(Candidates candidates, Accept accept) const;

  /// Makes the intention wait for `task`, which decides the outcome; other intentions go on.
  /// Dropping the intention destroys the task. Return the result from the action.
  /// @param reason What `.suspended` says of the wait. Without one, `action(Call)`.
  /// @throws LogicError in a query, which cannot wait.
  Outcome Await(Task<Outcome> task, Term reason = {}) const;

 private:
  [[nodiscard]] bool is_resumed() const { return query_ != nullptr && query_->resumed; }

  Reasoner& reasoner_;
  Solver& solver_;
  Term pattern_;
  Base base_;
  Intention* intention_ = nullptr;
  BuiltinCall* query_ = nullptr;
};

struct Action {
  static constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

  std::size_t least_arguments = 0;
  std::size_t most_arguments = 0;
  std::function<Outcome(const ActionCall&)> run;

  /// If there are any: the only atoms that make sense as its first argument, for checking plans.
  std::vector<std::string> known_names;

  [[nodiscard]] bool Takes(std::size_t count) const {
    return least_arguments <= count && count <= most_arguments;
  }
  /// Says that the call has the wrong number of arguments.
  [[nodiscard]] std::string DescribeMisuse(const Term& call) const;
  /// @throws ArgumentError if it has.
  Outcome Run(const ActionCall& call) const {
    if (!Takes(call.size())) throw ArgumentError(DescribeMisuse(call.pattern()));
    return run(call);
  }
};

/// Gives a value in an expression, or no term while its arguments are unbound.
using Function = std::function<Term(const ActionCall&)>;

/// The actions and functions that plans can name.
class ActionTable {
 public:
  /// `base` answers for every name that this table lacks, and must outlive it.
  explicit ActionTable(const ActionTable* base = nullptr) : base_(base) {}

  /// @param name As plans write it: `.beep`, or `lamp.toggle`. One with no dot, such as `move`, can
  ///     only be a step, since in a formula it would be a belief.
  void Add(std::string_view name, Action action);
  void AddFunction(std::string_view name, std::size_t arity, Function function);
  /// Those that `other` has beyond its base.
  void AddFunctionsOf(const ActionTable& other);

  [[nodiscard]] const Action* Find(Symbol name) const {
    if (const Action* own = actions_.Find({name, 0})) return own;
    return base_ != nullptr ? base_->Find(name) : nullptr;
  }
  [[nodiscard]] const Function* FindFunction(const Predicate& predicate) const;
  /// Of every action and function, sorted.
  [[nodiscard]] std::vector<std::string> Names() const;

 private:
  const ActionTable* base_;
  PredicateMap<Action> actions_;
  PredicateMap<Function> functions_;
};

template <class Find>
bool ActionCall::Enumerate(Term first, Find find) const {
  Term state = std::move(first);
  if (is_resumed()) state = query_->resumed;
  const Solver::Mark before = solver_.mark();
  while (state) {
    if (find(state)) {
      if (query_ != nullptr) query_->resume_from = std::move(state);
      return true;
    }
    solver_.Undo(before);
  }
  return false;
}

template <class Candidates, class Accept>
bool ActionCall::ForEach(Candidates candidates, Accept accept) const {
  return Enumerate(is_resumed() ? Term() : candidates(), [&](Term& rest) {
    const Term cell = std::exchange(rest, {});
    if (!cell.is_cons()) return false;
    if (cell.tail().is_cons()) rest = cell.tail();
    return accept(cell.head());
  });
}

}  // namespace tandem
