#include "agents/bdi/intention.h"

#include "agents/logic/variables.h"

namespace tandem {

void Intention::CheckDepth(std::size_t depth) {
  if (depth >= kMaxDepth) {
    throw LogicError("goals nest more than " + std::to_string(kMaxDepth) + " deep");
  }
}

PlanBody::Site Intention::Describe(const Frame& frame) {
  PlanBody::Site site = frame.plan->body->Describe(frame.step);
  if (site.formula) site.formula = solver_.bindings().Show(site.formula, frame.base);
  return site;
}

std::vector<std::pair<Symbol, Term>> Intention::Values(const Frame& frame) {
  std::vector<std::pair<Symbol, Term>> values;
  for (std::uint32_t slot = 0; slot < frame.plan->variables.size(); ++slot) {
    const Symbol name = frame.plan->variables[slot];
    Term value = solver_.bindings().Show(Term::Slot(slot, name), frame.base);
    if (!value.is_variable() && name != "_"_sym) values.emplace_back(name, std::move(value));
  }
  return values;
}

void Intention::Inline(std::shared_ptr<const Plan> plan) {
  CheckDepth(frames_.size());
  Frame frame = top();
  frame.plan = std::move(plan);
  frame.step = frame.next = 0;
  frame.exit.frames = frames_.size();
  frame.exit.loops = loops_.size();
  frame.borrowed = true;
  frames_.push_back(std::move(frame));
}

void Intention::Return(std::uint32_t index) {
  const Frame& frame = frames_[index];
  const std::uint32_t below = frame.exit.frames;
  while (loops_.size() > frame.exit.loops) loops_.pop_back();
  if (!frame.borrowed) solver_.Forget(frame.exit.mark);
  while (frames_.size() > below) frames_.pop_back();
}

Term Intention::CopySlots(const Plan& plan, Base base, std::uint32_t count) {
  std::vector<Term> values;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    values.push_back(solver_.bindings().Instantiate(Term::Slot(slot, plan.variables[slot]), base));
  }
  return Rename(Term::List(values));
}

void Intention::FillSlots(const Plan& plan, Base base, const Term& values) {
  std::uint32_t slot = 0;
  for (const Term& value : values.items()) {
    const Solver::Mark before = solver_.mark();
    if (!solver_.bindings().Match(Term::Slot(slot, plan.variables[slot]), base, value)) {
      solver_.Undo(before);
    }
    ++slot;
  }
}

Base Intention::Inherit(const Plan& plan, std::uint32_t scope) {
  const Term values = CopySlots(plan, frames_[scope].base, plan.inherited);
  const Base base = solver_.bindings().Allocate(plan.variables.size());
  FillSlots(plan, base, values);
  return base;
}

void Intention::Borrow(Intention& lender, std::uint32_t index) {
  const Frame& lent = lender.frames_[index];
  const std::uint32_t outer = lent.scope == index ? lent.outer_scope : lent.scope;
  if (outer != Frame::kNoFrame) Borrow(lender, outer);

  const std::uint32_t count = lent.plan->variables.size();
  const std::uint32_t own = frames_.size();
  Frame frame(lent.plan, {lent.event.kind, lender.solver_.bindings().Show(lent.event.literal, 0)},
              solver_.bindings().Allocate(count), {.frames = own});
  frame.step = lent.step;
  frame.next = Frame::kFinished;
  frame.outer_scope = scope();
  frame.scope = lent.scope == index ? own : scope();
  frame.borrowed = true;
  frames_.push_back(std::move(frame));
  FillSlots(*lent.plan, top().base, lender.CopySlots(*lent.plan, lent.base, count));
}

}  // namespace tandem
