#include "agents/bdi/explanation.h"

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

// Of a deep stack, and of a goal that has very many plans.
constexpr std::size_t kInnermostShown = 20;
constexpr std::size_t kOutermostShown = 5;
constexpr std::size_t kMostAttemptsShown = 50;

std::string Quote(const Term& term) {
  return Abbreviate(term.is_literal() ? WithoutOwnSource(term) : term, Failure::kLongestQuote);
}

// In a context, `source(self)` may be the very reason that it does not hold.
std::string QuoteFormula(const Term& formula) {
  return Abbreviate(formula, Failure::kLongestQuote);
}

std::string Quote(const Trigger& event) {
  return std::string(PrefixOf(event)) + Quote(event.literal);
}

std::string Bare(const Trigger& event) {
  return Quote(Trigger{
      event.kind, event.literal.is_literal() ? WithAnnotations(event.literal, {}) : event.literal});
}

std::string Cause(const Failure& failure) {
  std::string text = failure.error ? Quote(failure.error) : ".fail_goal";
  if (failure.position.line > 0) text += " at " + ToString(failure.position);
  if (failure.code) text += " in " + Quote(failure.code);
  return failure.message.empty() ? text : text + ": " + failure.message;
}

std::string ListAttempts(std::span<const Attempt> attempts) {
  std::string text;
  for (const auto& [plan, verdict, failed_part] :
       attempts.first(std::min(attempts.size(), kMostAttemptsShown))) {
    text += "\n  plan " + ToString(plan->position) + ": " + Quote(plan->trigger);
    if (plan->context) text += " : " + QuoteFormula(plan->context);
    text += failed_part
                ? "\n    does not apply, because " + QuoteFormula(failed_part) + " does not hold"
                : "\n    does not apply, because its trigger does not match";
  }
  if (attempts.size() <= kMostAttemptsShown) return text;
  return text + "\n  and " + std::to_string(attempts.size() - kMostAttemptsShown) + " more plans";
}

std::string ShowFrame(Intention& intention, const Frame& frame) {
  const PlanBody::Site site = frame.plan->body->Describe(frame.step);
  const Term goal = intention.solver().bindings().Show(frame.event.literal, 0);
  std::string text = "\n  in " + Bare({frame.event.kind, goal}) + " at " + ToString(site.position);
  if (site.formula) text += ": " + std::string(site.prefix) + Quote(site.formula);
  std::string_view separator = "\n    with ";
  for (const auto& [name, value] : intention.Values(frame)) {
    text += std::string(std::exchange(separator, ", ")) + name.name() + " = " + Quote(value);
  }
  return text;
}

std::string ListFrames(Intention& intention) {
  const std::vector<Frame>& frames = intention.frames();
  std::string text;
  for (std::size_t left = frames.size(); left > 0; --left) {
    if (frames.size() - left == kInnermostShown && left > kOutermostShown) {
      text += "\n  in " + std::to_string(left - kOutermostShown) + " more goals";
      left = kOutermostShown;
    }
    // A branch's lowest frames are copies of its trunk's.
    if (intention.trunk() == nullptr || !frames[left - 1].borrowed || left == frames.size()) {
      text += ShowFrame(intention, frames[left - 1]);
    }
  }
  return intention.trunk() != nullptr ? text + ListFrames(*intention.trunk()) : text;
}

}  // namespace

std::string Explain(const Setback& setback, Intention& intention, bool has_frame) {
  const bool has_no_plans = !has_frame && setback.attempts.empty() &&
                            setback.failure.error == Term::Atom("no_relevant"_sym);
  return Bare(setback.goal) + " failed: " + Cause(setback.failure) +
         (has_no_plans ? "\n  no plan has that name and number of arguments" : "") +
         ListAttempts(setback.attempts) + ListFrames(intention);
}

std::string DescribeLoss(const Trigger& event, const Setback& setback) {
  std::string text = Bare(event) + " failed with no plan to recover: " + Cause(setback.failure);
  for (const Attempt& attempt : setback.attempts) {
    if (!attempt.failed_part || text.size() > 4 * Failure::kLongestQuote) continue;
    text += "; the plan at " + ToString(attempt.plan->position) + " needs " +
            QuoteFormula(attempt.failed_part);
  }
  return text;
}

std::string DescribeUnwanted(const Trigger& failure, std::span<const Attempt> attempts,
                             bool in_full) {
  return "no failure plan applies to " + Bare(failure) +
         ", so its intention is lost: " + Cause(FailureIn(failure.literal)) +
         (in_full ? ListAttempts(attempts) : "");
}

std::string DescribeWait(Intention& intention) {
  if (intention.frames().empty()) return "has not begun";
  const PlanBody::Site site = intention.Describe(intention.top());
  const std::string place = " at " + ToString(site.position);
  if (intention.suspended()) return "is suspended" + place;
  if (intention.state() == Intention::State::kAwaitingCondition) {
    return "waits" + place + " for its goal condition " +
           Quote(intention.top().plan->goal_condition);
  }
  return "waits" + place + (site.formula ? " in " + Quote(site.formula) : "");
}

std::string DescribeDeadlock(Reasoner& reasoner) {
  Intention* atomic = reasoner.agenda().atomic();
  if (atomic == nullptr || atomic->frames().empty()) return "";
  const Frame* first = atomic->frames().data();
  while (!first->atomic && first != &atomic->top()) ++first;
  return "deadlock: the atomic plan for " + Bare(first->plan->trigger) + " at " +
         ToString(first->plan->position) + ' ' + DescribeWait(*atomic) +
         ", and until it goes on, no other plan of this agent can run";
}

}  // namespace tandem
