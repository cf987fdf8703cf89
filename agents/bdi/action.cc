#include "agents/bdi/action.h"

#include <algorithm>

#include "agents/bdi/reasoner.h"
#include "agents/logic/variables.h"

namespace tandem {

ActionCall::ActionCall(Reasoner& reasoner, Intention& intention, Term pattern)
    : reasoner_(reasoner),
      solver_(intention.solver()),
      pattern_(std::move(pattern)),
      base_(intention.top().base),
      intention_(&intention) {}

ActionCall::ActionCall(Reasoner& reasoner, BuiltinCall& query)
    : reasoner_(reasoner),
      solver_(query.solver),
      pattern_(query.pattern),
      base_(query.base),
      query_(&query) {}

Agent& ActionCall::agent() const { return reasoner_.agent(); }

Intention& ActionCall::intention() const {
  if (intention_ != nullptr) return *intention_;
  throw LogicError(pattern_.functor().name() + " is a step, so it cannot be part of a query");
}

Term ActionCall::Whole() const { return Rename(ValueOf(pattern_)); }

bool ActionCall::IsGround(std::size_t index) const {
  const Term& argument = pattern_[index];
  if (double number = 0; solver_.bindings().Compute(argument, base_, number)) return true;
  bool ground = true;
  ForEachVariable(Shown(index), [&](const Term&) { ground = false; });
  return ground;
}

void ActionCall::Reject(std::size_t index, std::string_view expected) const {
  const Term given = (*this)[index];
  throw ArgumentError("argument " + std::to_string(index + 1) + " of " + pattern_.functor().name() +
                      " must be " + std::string(expected) + ", not " +
                      (given.is_variable() ? "the unbound variable " : "") +
                      Abbreviate(given, Failure::kLongestQuote));
}

double ActionCall::Number(std::size_t index) const {
  const Term value = (*this)[index];
  if (!value.is_number()) Reject(index, "a number");
  return value.number();
}

std::string ActionCall::Text(std::size_t index) const {
  const Term value = (*this)[index];
  if (value.is_literal() && value.arity() == 0) return ToText(Term::Atom(value.functor()));
  if (!value.is_string()) Reject(index, "an atom or a string");
  return ToText(value);
}

Term ActionCall::List(std::size_t index) const {
  Term value = (*this)[index];
  if (!value.is_list()) Reject(index, "a list");
  return value;
}

Term ActionCall::Literal(std::size_t index) const {
  Term value = (*this)[index];
  if (!value.is_literal()) Reject(index, "a literal");
  return value;
}

bool ActionCall::Unify(std::size_t index, const Term& value, Bindings::Side side) const {
  const Solver::Mark before = solver_.mark();
  if (solver_.bindings().Match(pattern_[index], base_, value, side)) return true;
  solver_.Undo(before);
  return false;
}

bool ActionCall::Prove(std::size_t index) const { return solver_.Prove(pattern_[index], base_); }

bool ActionCall::Holds(std::size_t index) const {
  const Solver::Mark before = solver_.mark();
  const bool holds = Prove(index);
  solver_.Undo(before);
  return holds;
}

std::vector<Term> ActionCall::Collect(std::size_t item, std::size_t formula) const {
  return solver_.Collect(pattern_[item], pattern_[formula], base_);
}

std::size_t ActionCall::Count(std::size_t index) const {
  std::size_t count = 0;
  for (const auto search = solver_.Open(pattern_[index], base_); solver_.Next(search);) ++count;
  return count;
}

Outcome ActionCall::Await(Task<Outcome> task, Term reason) const {
  Intention& waiter = intention();
  if (!reason) reason = tandem::Literal("action", solver_.bindings().Show(pattern_, base_));
  return reasoner_.Await(waiter, std::move(task), std::move(reason));
}

std::string Action::DescribeMisuse(const Term& call) const {
  std::string count = std::to_string(least_arguments);
  if (most_arguments == kAnyNumber) {
    count = "at least " + count;
  } else if (most_arguments > least_arguments) {
    count += " to " + std::to_string(most_arguments);
  }
  return call.functor().name() + " takes " + count + (count == "1" ? " argument" : " arguments") +
         ", not " + std::to_string(call.arity());
}

void ActionTable::Add(std::string_view name, Action action) {
  actions_[{Symbol(name), 0}] = std::move(action);
}

void ActionTable::AddFunction(std::string_view name, std::size_t arity, Function function) {
  functions_[{Symbol(name), arity}] = std::move(function);
}

void ActionTable::AddFunctionsOf(const ActionTable& other) {
  for (const auto& entry : other.functions_.entries()) functions_[entry->predicate] = entry->value;
}

const Function* ActionTable::FindFunction(const Predicate& predicate) const {
  if (const Function* own = functions_.Find(predicate)) return own;
  return base_ != nullptr ? base_->FindFunction(predicate) : nullptr;
}

std::vector<std::string> ActionTable::Names() const {
  std::vector<std::string> names = base_ != nullptr ? base_->Names() : std::vector<std::string>();
  for (const auto& entry : actions_.entries()) names.push_back(entry->predicate.functor.name());
  for (const auto& entry : functions_.entries()) names.push_back(entry->predicate.functor.name());
  std::ranges::sort(names);
  return names;
}

}  // namespace tandem
