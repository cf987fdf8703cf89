#include "agents/bdi/native_plan.h"

#include "agents/bdi/intention.h"
#include "agents/logic/code_terms.h"

namespace tandem {
namespace {

class NativeBody final : public PlanBody {
 public:
  NativeBody(Term pattern, Action action)
      : pattern_(std::move(pattern)), action_(std::move(action)) {}

  Outcome Step(Reasoner& reasoner, Intention& intention) const override {
    intention.top().next = Frame::kFinished;
    return action_.run(ActionCall(reasoner, intention, pattern_));
  }

  [[nodiscard]] Site Describe(std::uint32_t /*step*/) const override { return {pattern_}; }
  [[nodiscard]] std::uint32_t size() const override { return 1; }
  [[nodiscard]] Term From(std::uint32_t /*step*/) const override { return StepTerm("", pattern_); }

 private:
  Term pattern_;
  Action action_;
};

}  // namespace

std::shared_ptr<const Plan> NativePlan(Trigger::Kind kind, std::string_view functor, Action body) {
  auto plan = std::make_shared<Plan>();
  std::vector<Term> slots;
  for (std::uint32_t i = 0; i < body.least_arguments; ++i) {
    slots.push_back(Term::Slot(i, plan->variables.emplace_back("Arg" + std::to_string(i + 1))));
  }
  plan->trigger = {kind, Term::Structure(Symbol(functor), slots)};
  plan->body = std::make_shared<NativeBody>(plan->trigger.literal, std::move(body));
  return plan;
}

}  // namespace tandem
