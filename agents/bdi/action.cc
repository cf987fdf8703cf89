#include "agents/bdi/action.h"

#include <algorithm>

#include "agents/bdi/reasoner.h"

namespace tandem {
namespace {

Symbol ActionName(std::string_view name) {
  const Symbol symbol(name);
  if (symbol.op(0) != Operator::kBuiltin) {
    throw std::invalid_argument("an action's name needs a dot, as in ." + symbol.name());
  }
  return symbol;
}

}  // namespace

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

Term ActionCall::operator[](std::size_t index) const {
  return solver_.bindings().Instantiate(pattern_[index], base_);
}

void ActionCall::Reject(std::size_t index, std::string_view expected) const {
  const Term given = (*this)[index];
  throw ArgumentError("argument " + std::to_string(index + 1) + " of " + pattern_.functor().name() +
                      " must be " + std::string(expected) + ", not " +
                      (given.is_variable() ? "the unbound variable " : "") + ToString(given));
}

double ActionCall::Number(std::size_t index) const {
  const Term value = (*this)[index];
  if (!value.is_number()) Reject(index, "a number");
  return value.number();
}

std::string ActionCall::Text(std::size_t index) const {
  const Term value = (*this)[index];
  if (value.is_literal() && value.arity() == 0) return value.functor().name();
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

bool ActionCall::Unify(std::size_t index, const Term& value) const {
  const Solver::Mark before = solver_.mark();
  if (solver_.bindings().Match(pattern_[index], base_, value)) return true;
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

bool ActionCall::Enumerate(Term first, const std::function<bool(Term&)>& find) const {
  Term state = std::move(first);
  if (query_ != nullptr && query_->resumed) state = query_->resumed;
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

Outcome ActionCall::Await(Task<Outcome> task) const {
  if (intention_ == nullptr) {
    throw LogicError(pattern_.functor().name() + " takes time, so it cannot be part of a query");
  }
  return reasoner_.Await(*intention_, std::move(task));
}

void ActionTable::Add(std::string_view name, Action action) {
  actions_.insert_or_assign(ActionName(name), std::move(action));
}

void ActionTable::AddFunction(std::string_view name, std::size_t arity, Function function) {
  functions_.insert_or_assign({ActionName(name), arity}, std::move(function));
}

const Action* ActionTable::Find(Symbol name) const {
  if (const auto found = actions_.find(name); found != actions_.end()) return &found->second;
  return base_ != nullptr ? base_->Find(name) : nullptr;
}

const Function* ActionTable::FindFunction(const Predicate& predicate) const {
  if (const auto found = functions_.find(predicate); found != functions_.end()) {
    return &found->second;
  }
  return base_ != nullptr ? base_->FindFunction(predicate) : nullptr;
}

std::vector<std::string> ActionTable::Names() const {
  std::vector<std::string> names = base_ != nullptr ? base_->Names() : std::vector<std::string>();
  for (const auto& [name, action] : actions_) names.push_back(name.name());
  for (const auto& [predicate, function] : functions_) names.push_back(predicate.functor.name());
  std::ranges::sort(names);
  return names;
}

}  // namespace tandem
