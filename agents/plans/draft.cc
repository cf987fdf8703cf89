#include "agents/plans/draft.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "agents/logic/code_terms.h"

namespace tandem::plans::internal {
namespace {

struct TestCount {
  int made = 0;
};

}  // namespace

Term Numbering::Apply(const Term& phrase) {
  if (phrase.is_ground() || phrase.is_variable()) return phrase;
  if (phrase.is_literal()) {
    return phrase.Rebuilt([this](const Term& part) { return Apply(part); }, phrase.annotations());
  }
  if (!phrase.is_slot()) return phrase;
  auto place = std::ranges::find(names_, phrase.functor());
  if (place == names_.end() || *place == "_"_sym)
    place = names_.insert(names_.end(), phrase.functor());
  return Term::Slot(static_cast<std::uint32_t>(place - names_.begin()), phrase.functor());
}

Term Numbering::FirstSlots() const {
  std::vector<Term> slots;
  slots.reserve(first_count_);
  for (std::uint32_t i = 0; i < first_count_; ++i) slots.push_back(Term::Slot(i, names_[i]));
  return Term::Structure("values"_sym, slots);
}

PlanBody::Site CppBody::Describe(std::uint32_t /*step*/) const {
  return {Term::Atom("cpp_body"_sym), position_};
}

Term CppBody::From(std::uint32_t step) const { return StepTerm("", Describe(step).formula); }

Draft::Draft(Reasoner& reasoner, Trigger trigger, const std::source_location& where)
    : reasoner_(&reasoner),
      trigger_(std::move(trigger)),
      position_{Symbol(where.file_name()), static_cast<int>(where.line()), 1} {}

void Draft::Require(std::string_view label, std::span<const Symbol> variables,
                    std::function<bool(const ActionCall&)> test) {
  const Symbol name("cpp." + std::string(label) +
                    std::to_string(++reasoner_->Kept<TestCount>().made));
  reasoner_->actions().Add(name.name(), {variables.size(), variables.size(), std::move(test)});
  std::vector<Term> slots;
  for (const Symbol variable : variables) slots.push_back(Term::Slot(0, variable));
  Require(Term::Structure(name, slots));
}

void Draft::Finish(std::vector<Symbol> variables, Plan::TypeTest admits,
                   std::shared_ptr<CppBody> body) {
  Numbering numbering(std::move(variables));
  auto plan = std::make_shared<Plan>();
  plan->trigger = {trigger_.kind, numbering.Apply(trigger_.literal)};
  for (Term& condition : conditions_) condition = numbering.Apply(condition);
  for (const Term& condition : conditions_ | std::views::reverse) {
    plan->context = plan->context ? Literal("&", condition, plan->context) : condition;
  }
  plan->variables = numbering.names();
  plan->admits = admits;
  std::uint32_t place = 0;
  plan->is_reflex = conditions_.empty() &&
                    std::ranges::all_of(plan->trigger.literal.args(), [&](const Term& argument) {
                      return argument.is_slot() && argument.slot() == place++;
                    });
  plan->position = body->position_ = position_;
  plan->body = std::move(body);
  reasoner_->plans().Add(std::move(plan));
}

}  // namespace tandem::plans::internal
