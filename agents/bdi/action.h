#pragma once

#include <functional>
#include <limits>
#include <map>
#include <string>
#include <unordered_map>

#include "agents/bdi/failure.h"
#include "agents/logic/builtins.h"
#include "agents/logic/predicate.h"
#include "agents/runtime/task.h"

namespace tandem {

class Agent;
class Intention;
class Reasoner;

/// An action was given an argument of the wrong kind.
class ArgumentError : public LogicError {
 public:
  using LogicError::LogicError;
};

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
  [[nodiscard]] std::size_t size() const { return pattern_.arity(); }

  /// The value of an argument. The typed forms throw `ArgumentError` if it is of another kind.
  [[nodiscard]] Term operator[](std::size_t index) const;
  [[nodiscard]] double Number(std::size_t index) const;
  /// An atom's name or a string's characters.
  [[nodiscard]] std::string Text(std::size_t index) const;
  [[nodiscard]] Term List(std::size_t index) const;
  [[nodiscard]] Term Literal(std::size_t index) const;
  [[noreturn]] void Reject(std::size_t index, std::string_view expected) const;

  /// Unifies an argument with `value`. If that fails, nothing is bound.
  [[nodiscard]] bool Unify(std::size_t index, const Term& value) const;
  /// Takes an argument as a formula, and binds its first solution.
  [[nodiscard]] bool Prove(std::size_t index) const;
  /// Whether `Prove` would succeed. It binds nothing.
  [[nodiscard]] bool Holds(std::size_t index) const;
  /// The value of the argument `item` in each solution of the argument `formula`.
  [[nodiscard]] std::vector<Term> Collect(std::size_t item, std::size_t formula) const;

  /// Gives the solutions `find(state)`, in turn as a query backtracks. `find` binds the one for
  /// `state` and says whether there is one; it sets `state` to the next, or to no term at the last.
  [[nodiscard]] bool Enumerate(Term first, const std::function<bool(Term& state)>& find) const;

  /// Makes the intention wait for `task`, which decides the outcome; other intentions go on.
  /// Dropping the intention destroys the task. Return the result from the action.
  /// @throws LogicError in a query, which cannot wait.
  Outcome Await(Task<Outcome> task) const;

 private:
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
};

/// Gives a value in an expression, or no term while its arguments are unbound.
using Function = std::function<Term(const ActionCall&)>;

/// The actions and functions that plans can name.
class ActionTable {
 public:
  /// `base` answers for every name that this table lacks, and must outlive it.
  explicit ActionTable(const ActionTable* base = nullptr) : base_(base) {}

  /// @param name As plans write it: `.beep`, or `lamp.toggle`.
  /// @throws std::invalid_argument if it has no dot.
  void Add(std::string_view name, Action action);
  void AddFunction(std::string_view name, std::size_t arity, Function function);

  [[nodiscard]] const Action* Find(Symbol name) const;
  [[nodiscard]] const Function* FindFunction(const Predicate& predicate) const;
  /// Of every action and function, sorted.
  [[nodiscard]] std::vector<std::string> Names() const;

 private:
  const ActionTable* base_;
  std::unordered_map<Symbol, Action> actions_;
  std::unordered_map<Predicate, Function> functions_;
};

}  // namespace tandem
