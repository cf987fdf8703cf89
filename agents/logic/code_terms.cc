#include "agents/logic/code_terms.h"

#include <ranges>

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

Term NoLabel() { return Term::Atom("nolabel"_sym); }

void AppendSteps(const Term& body, std::vector<Term>& steps) {
  if (body.op() == Operator::kSequence) {
    for (const Term& part : body.args()) AppendSteps(part, steps);
  } else if (body.op() == Operator::kStep && StepPrefix(body).empty() && IsCode(body[0].op())) {
    AppendSteps(body[0], steps);
  } else if (body.op() != Operator::kNoSteps) {
    steps.push_back(body);
  }
}

}  // namespace

Term StepTerm(std::string_view prefix, const Term& formula) {
  return Literal('{' + std::string(prefix) + '}', formula);
}

std::string_view StepPrefix(const Term& step) {
  const std::string_view name = step.functor().name();
  return name.substr(1, name.size() - 2);
}

Term BodyTerm(std::span<const Term> steps) {
  if (steps.empty()) return Term::Atom("{ }"_sym);
  Term body = steps.back();
  for (const Term& step : steps | std::views::reverse | std::views::drop(1)) {
    body = Term::Structure("{;}"_sym, std::array{step, body});
  }
  return body;
}

std::vector<Term> StepsOf(const Term& body) {
  std::vector<Term> steps;
  AppendSteps(body, steps);
  return steps;
}

Term RuleTerm(const Term& head, const Term& body) {
  return Term::Structure("{:-}"_sym, std::array{head, body});
}

PlanTerm PlanTerm::Of(const Term& plan) {
  const auto noted = [&](Symbol functor) {
    const Term* found = FindAnnotation(plan, functor);
    return found != nullptr ? *found : Term();
  };
  return {plan[0] == NoLabel() ? Term() : plan[0],
          plan[1],
          plan[2].op() == Operator::kTrue ? Term() : plan[2],
          plan[3].op() == Operator::kNoSteps ? Term() : plan[3],
          noted("until"_sym),
          noted("with"_sym)};
}

Term PlanTerm::Whole() const {
  std::vector<Term> notes;
  if (goal_condition) notes.push_back(Literal("until", goal_condition));
  if (subplans) notes.push_back(Literal("with", subplans));
  const std::array parts = {label ? label : NoLabel(), trigger,
                            context ? context : Term::Atom("true"_sym),
                            (body ? body : BodyTerm({})).WithoutBraces()};
  return Term::Structure("{<-}"_sym, parts, Term::List(notes));
}

}  // namespace tandem
