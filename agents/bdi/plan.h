#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/bdi/trigger.h"
#include "agents/logic/bindings.h"
#include "agents/logic/clause_table.h"
#include "agents/logic/predicate.h"

namespace tandem {

class Intention;
class PlanLibrary;
class Reasoner;

/// What a plan does, in whichever language it is written.
class PlanBody {
 public:
  struct Site {
    Term formula;  ///< A pattern over the plan's slots.
    SourcePosition position;
    std::string_view prefix;  ///< What is written before the formula, such as `!` or `if `.
  };

  virtual ~PlanBody() = default;

  /// Runs the step `next` of the intention's top frame, having set `next` to the one after it.
  virtual Outcome Step(Reasoner& reasoner, Intention& intention) const = 0;
  /// Does all of it at once, on a ground event's own arguments and with no intention, or says that
  /// it cannot.
  virtual bool React(Reasoner& /*reasoner*/, const Term& /*event*/) const { return false; }

  [[nodiscard]] virtual Site Describe(std::uint32_t step) const = 0;
  /// How many steps there are to describe.
  [[nodiscard]] virtual std::uint32_t size() const = 0;
  /// What is left to do from that step on, as a pattern like `{ a; b }`.
  [[nodiscard]] virtual Term From(std::uint32_t step) const = 0;
};

/// `@label trigger : context <: goal_condition <- body. { subplans }`. A plan never changes, so
/// many agents can share one.
struct Plan {
  using TypeTest = bool (*)(const Bindings& bindings, Base base);

  Term label;  ///< With the plan's sources among its annotations.
  Trigger trigger;
  Term context;  ///< No term if the plan always applies.
  /// If there is one, the plan lasts until this holds, and no longer, whatever its body is doing.
  Term goal_condition;
  std::shared_ptr<const PlanBody> body;
  /// Tried first for the events that it raises. Null if there are none.
  std::shared_ptr<const PlanLibrary> subplans;
  std::vector<Symbol> variables;  ///< The name of each slot.
  std::uint32_t inherited = 0;    ///< A subplan's first slots are those of the plan around it.
  bool atomic = false;            ///< While it runs, no other intention does.
  SourcePosition position;
  /// If there is one, the trigger matches only if this passes the values that it has bound.
  TypeTest admits = nullptr;
  /// It has no context, and its trigger's arguments are its slots, so `PlanBody::React` may be
  /// tried.
  bool is_reflex = false;
};

using Plans = std::vector<std::shared_ptr<const Plan>>;

/// What an agent starts with.
struct Program {
  /// A function whose result is the last argument of a rule.
  struct RuleFunction {
    Predicate function;
    Symbol rule;
  };

  std::vector<Clause> clauses;  ///< Beliefs and rules.
  std::vector<Clause> goals;
  Plans plans;
  std::vector<RuleFunction> functions;
  void (*set_choices)(Reasoner&) = nullptr;  ///< If it has its own way to choose among plans.
};

}  // namespace tandem
