#include "agents/plans/self.h"

#include "agents/bdi/pending_actions.h"
#include "agents/logic/annotations.h"

namespace tandem::plans {

std::string Self::sender() const {
  const Term* source = FindAnnotation(event_, "source"_sym);
  return source != nullptr ? ToText(*source) : "self";
}

Task<Term> Self::Request(Term literal, bool is_goal) {
  if (!literal.is_literal()) throw ArgumentError(ToString(literal) + " is not an action");
  wish_ = {literal, is_goal};
  co_await Doze("its intention");
  co_return intention_->solver().bindings().Show(literal, 0);
}

std::pair<Term, Term> Self::Open(const Term& goal, std::vector<Symbol> variables) {
  internal::Numbering numbering(std::move(variables));
  const Term pattern = numbering.Apply(goal);
  Bindings bindings;
  const Base base = bindings.Allocate(static_cast<std::uint32_t>(numbering.names().size()));
  return {bindings.Instantiate(pattern, base), bindings.Instantiate(numbering.FirstSlots(), base)};
}

namespace internal {

Activation::Activation(Reasoner& reasoner, Intention& intention, const Body& body)
    : me_(reasoner, intention), fiber_(CaptureOutcome(body(me_), outcome_)) {}

Outcome Activation::Step(Reasoner& reasoner, Intention& intention, const Body& body) {
  std::shared_ptr<void>& state = intention.top().state;
  if (!state) state = std::make_shared<Activation>(reasoner, intention, body);
  const auto self = std::static_pointer_cast<Activation>(state);
  if (self->me_.intention_ != &intention) {
    return Failure("ia_failed", "a body in C++ cannot go on in a copy of its intention");
  }
  if (self->is_waiting()) self->fiber_.Resume(reasoner.agent().now());
  if (self->outcome_) {
    intention.top().next = Frame::kFinished;
    return *self->outcome_;
  }
  if (self->is_waiting())
    return reasoner.Await(intention, Wait(self), Literal("action", "cpp_body"));
  const Self::Wish wish = *std::exchange(self->me_.wish_, std::nullopt);
  if (!wish.is_goal) return reasoner.Act(intention, wish.literal);
  reasoner.PostWithin(intention, {Trigger::Kind::kAchieve, WithDefaultSource(wish.literal)});
  return true;
}

// Waits as the body does, and resumes it at once, so that what it waited for still holds.
Task<Outcome> Activation::Wait(std::shared_ptr<Activation> self) {
  Fiber& fiber = self->fiber_;
  const Agent& agent = self->me_.agent();
  while (self->is_waiting()) {
    std::function<bool()> condition;
    if (fiber.has_condition()) condition = [&] { return fiber.IsReady(Time::min()); };
    co_await tandem::Wait(*fiber.waiting_for(), condition, TimeLeft(agent.now(), fiber.deadline()));
    fiber.Resume(agent.now());
  }
  co_return true;
}

}  // namespace internal
}  // namespace tandem::plans
