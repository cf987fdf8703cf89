#include "agents/bdi/plan_choice.h"

namespace tandem {

bool PlanChoice::Applies(Solver& solver, const Plan& plan, Base base, const Term& literal) {
  if (!solver.bindings().Match(plan.trigger.literal, base, literal)) return false;
  Rejection furthest{&plan};
  if (plan.context && !Prove(solver, plan.context, base, 0, furthest)) {
    rejections_.push_back(std::move(furthest));
    return false;
  }
  chosen_ = &plan;
  return true;
}

// The solver's own search, but a conjunct at a time.
bool PlanChoice::Prove(Solver& solver, const Term& conjuncts, Base base, int index,
                       Rejection& furthest) {
  const bool is_last = conjuncts.op() != Operator::kAnd;
  const Term& first = is_last ? conjuncts : conjuncts[0];
  if (is_last) {
    if (solver.Prove(first, base)) return true;
  } else {
    for (const Solver::Mark search = solver.Open(first, base); solver.Next(search);) {
      if (!Prove(solver, conjuncts[1], base, index + 1, furthest)) continue;
      solver.Commit(search);
      return true;
    }
  }
  if (index > furthest.conjunct) {
    furthest.conjunct = index;
    furthest.failed_part = with_values_ ? solver.bindings().Show(first, base) : first;
  }
  return false;
}

std::vector<Attempt> PlanChoice::Explain(std::span<const PlanLibrary::Entry> candidates) const {
  std::vector<Attempt> attempts;
  auto rejection = rejections_.begin();
  Attempt::Verdict otherwise = Attempt::Verdict::kOtherEvent;
  for (const PlanLibrary::Entry& candidate : candidates) {
    Attempt& attempt = attempts.emplace_back(Attempt{candidate.plan, otherwise});
    if (rejection != rejections_.end() && rejection->plan == candidate.plan.get()) {
      attempt.verdict = Attempt::Verdict::kContextFalse;
      attempt.failed_part = rejection++->failed_part;
    } else if (candidate.plan.get() == chosen_) {
      attempt.verdict = Attempt::Verdict::kChosen;
      otherwise = Attempt::Verdict::kNotTried;
    }
  }
  return attempts;
}

}  // namespace tandem
