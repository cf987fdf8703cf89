#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/bdi/trigger.h"
#include "agents/logic/clause_table.h"

namespace tandem {

class Intention;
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

  [[nodiscard]] virtual Site Describe(std::uint32_t step) const = 0;
  /// How many steps there are to describe.
  [[nodiscard]] virtual std::uint32_t size() const = 0;
};

/// `@label trigger : context <- body`. A plan never changes, so many agents can share one.
struct Plan {
  Term label;
  Trigger trigger;
  Term context;                   ///< No term if the plan always applies.
  std::vector<Symbol> variables;  ///< The name of each slot.
  std::unique_ptr<const PlanBody> body;
  bool atomic = false;  ///< While it runs, no other intention does.
  SourcePosition position;
};

/// What an agent starts with.
struct Program {
  std::vector<Clause> clauses;  ///< Beliefs and rules.
  std::vector<Clause> goals;
  std::vector<std::shared_ptr<const Plan>> plans;
};

}  // namespace tandem
