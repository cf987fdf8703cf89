#include "agents/bdi/plan_library.h"

#include <algorithm>

#include "agents/logic/open_literal.h"

namespace tandem {
namespace {

// Fewer are tried sooner than they are looked up.
constexpr std::size_t kLeastIndexed = 6;

void Insert(Plans& plans, std::shared_ptr<const Plan> plan, Position position) {
  plans.insert(position == Position::kFirst ? plans.begin() : plans.end(), std::move(plan));
}

void Erase(Plans& plans, const Plan& plan) {
  std::erase_if(plans, [&](const auto& other) { return other.get() == &plan; });
}

bool Admits(const Trigger& open, const Trigger& other) {
  return open.kind == other.kind && (!other.literal.is_literal() ||
                                     OpenLiteral::Of(open.literal).Admits(other.literal.functor()));
}

// A search may be holding the family, and must not see it change.
PlanFamily& ToChange(PlanLibrary::Family& family) {
  if (family.use_count() > 1) family = std::make_shared<PlanFamily>(*family);
  return const_cast<PlanFamily&>(*family);  // None is made const, and this one is not shared.
}

}  // namespace

const Term* GuardOf(const Plan& plan) {
  const Term& trigger = plan.trigger.literal;
  if (!trigger.is_literal() || trigger.arity() == 0 || !trigger[0].is_slot()) return nullptr;
  const Term& test = plan.context.op() == Operator::kAnd ? plan.context[0] : plan.context;
  const bool is_equation = test.op() == Operator::kEqual || test.op() == Operator::kUnify;
  const bool guards = is_equation && test[0].is_slot() && test[0].slot() == trigger[0].slot() &&
                      test[1].is_ground();
  return guards ? &test : nullptr;
}

void PlanFamily::Add(std::shared_ptr<const Plan> plan, Position position) {
  Insert(plans_, std::move(plan), position);
  if (position == Position::kLast && plans_.size() > kLeastIndexed) return Index(plans_.size() - 1);
  Reindex();
}

void PlanFamily::Remove(const Plan& plan) {
  Erase(plans_, plan);
  Reindex();
}

void PlanFamily::Index(std::uint32_t place) {
  const Plan& plan = *plans_[place];
  const Term* guard = GuardOf(plan);
  const IndexKey key =
      guard != nullptr ? KeyOf((*guard)[1]) : FirstArgumentKey(plan.trigger.literal);
  (key == kAnyKey ? general_ : by_key_[key]).push_back(place);
}

void PlanFamily::Reindex() {
  by_key_ = {};
  general_.clear();
  if (plans_.size() < kLeastIndexed) return;
  for (std::uint32_t place = 0; place < plans_.size(); ++place) Index(place);
}

void PlanLibrary::Add(std::shared_ptr<const Plan> plan, Position position) {
  const Trigger& trigger = plan->trigger;
  ++counts_[static_cast<std::size_t>(trigger.kind)];
  ++additions_;
  Insert(all_, plan, position);
  if (!trigger.literal.is_literal()) {
    Insert(wildcards_, plan, position);
    for (const auto& entry : families_.entries()) {
      const auto kind = static_cast<Trigger::Kind>(entry->predicate.arity % Trigger::kKinds);
      if (entry->value && Admits(trigger, {kind, Term::Atom(entry->predicate.functor)})) {
        ToChange(entry->value).Add(plan, position);
      }
    }
    return;
  }
  Family& family = families_[KeyFor(trigger)];
  if (!family) {
    const Family wild = Gather(trigger);
    family = wild ? std::make_shared<PlanFamily>(*wild) : std::make_shared<PlanFamily>();
  }
  ToChange(family).Add(std::move(plan), position);
}

void PlanLibrary::Remove(const Plan& plan) {
  const Trigger trigger = plan.trigger;
  Erase(all_, plan);
  if (!trigger.literal.is_literal()) return Refile();
  --counts_[static_cast<std::size_t>(trigger.kind)];
  Family& family = families_[KeyFor(trigger)];
  ToChange(family).Remove(plan);
  if (family->plans().empty()) family.reset();
}

void PlanLibrary::Replace(const Plan& plan, const std::shared_ptr<const Plan>& replacement) {
  *std::ranges::find(all_, &plan, &std::shared_ptr<const Plan>::get) = replacement;
  Refile();
}

void PlanLibrary::Refile() {
  Plans plans = std::move(all_);
  const std::size_t additions = additions_;
  *this = {};
  for (auto& plan : plans) Add(std::move(plan));
  additions_ = additions;
}

std::shared_ptr<const Plan> PlanLibrary::Labelled(const Term& label) const {
  const auto found = std::ranges::find_if(all_, [&](const auto& plan) {
    return plan->label.is_literal() && plan->label.functor() == label.functor() &&
           std::ranges::equal(plan->label.args(), label.args());
  });
  return found == all_.end() ? nullptr : *found;
}

bool PlanLibrary::Names(Trigger::Kind kind, const Predicate& predicate) const {
  const auto* family = families_.Find(KeyFor(kind, predicate));
  return family != nullptr && *family &&
         std::ranges::any_of((*family)->plans(),
                             [](const auto& plan) { return plan->trigger.literal.is_literal(); });
}

PlanLibrary::Family PlanLibrary::Gather(const Trigger& event) const {
  const bool is_known = event.literal.is_literal();
  std::shared_ptr<PlanFamily> family;
  for (const auto& plan : is_known ? wildcards_ : all_) {
    if (is_known ? !Admits(plan->trigger, event) : !Admits(event, plan->trigger)) continue;
    if (!family) family = std::make_shared<PlanFamily>();
    family->Add(plan, Position::kLast);
  }
  return family;
}

}  // namespace tandem
