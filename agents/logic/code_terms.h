#pragma once

#include <span>
#include <string_view>

#include "agents/logic/term.h"

// What is written in braces: events, steps, bodies, rules and plans as data. They unify part by
// part, so `{ First; Rest }` takes a body apart, and `{ @Label +!Goal : When <- Body }` a plan.
namespace tandem {

/// `{ !go }` or `{ +!go }`. `{ +b }` is both a step and an event.
/// @param prefix One of `kStepPrefixes`.
[[nodiscard]] Term StepTerm(std::string_view prefix, const Term& formula);
/// Of such a term.
[[nodiscard]] std::string_view StepPrefix(const Term& step);

/// `{ a; b }`. The body of one step is that step.
[[nodiscard]] Term BodyTerm(std::span<const Term> steps);
/// The steps of a body, with those of any bodies that stand among them.
[[nodiscard]] std::vector<Term> StepsOf(const Term& body);

/// `{ head :- body }`.
[[nodiscard]] Term RuleTerm(const Term& head, const Term& body);

/// The parts of `{ @label trigger : context <: goal_condition <- body. { subplans } }`. Those that
/// are not written are no term.
struct PlanTerm {
  Term label;
  Term trigger;
  Term context;
  Term body;
  // These two play no part in unification.
  Term goal_condition;
  Term subplans;  ///< A list.

  /// @param plan A term whose operator is `kPlan`.
  [[nodiscard]] static PlanTerm Of(const Term& plan);
  [[nodiscard]] Term Whole() const;
};

}  // namespace tandem
