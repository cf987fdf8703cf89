// How a failure finds its failure plan.
//
// As in Jason, the plans that failed stay on the stack beneath the failure plan, where it can look
// at them. The nearest goal that has any `-!` plan of its functor and arity takes the failure, and
// if none of those applies, the intention is lost.

#include "agents/bdi/explanation.h"
#include "agents/bdi/reasoner.h"

namespace tandem {
namespace {

Trigger Shown(Intention& intention, const Trigger& event) {
  return {event.kind, intention.solver().bindings().Show(event.literal, 0)};
}

// Takes back all that a plan has bound for its caller, and gives its goal as the plan's trigger and
// context had it. As in Jason, that is what a failure plan sees.
Term Rewind(Intention& intention, const Frame& frame) {
  Bindings& bindings = intention.solver().bindings();
  Term goal = frame.event.literal;
  bindings.UnbindVariables(frame.adopted);
  try {
    goal = bindings.Instantiate(goal);
  } catch (const LogicError&) {
    // With its values it would nest too deeply, so it goes as it was posted.
  }
  bindings.UnbindVariables(frame.bound);
  return goal;
}

}  // namespace

void Reasoner::FailStep(Intention& intention, Failure failure) {
  const PlanBody::Site site = intention.Describe(intention.top());
  if (!failure.code) failure.code = site.formula;
  failure.position = site.position;
  const Trigger goal = Shown(intention, intention.top().event);
  Report(intention, {agent_.now(), goal, failure}, /*has_frame=*/true);
  states_.Note(nullptr, goal, "failed", failure.error);
  Escalate(intention, goal, failure, intention.frames_.size());
}

// For an event that has no frame.
void Reasoner::FailEvent(Intention& intention, const Trigger& event, Failure failure,
                         std::vector<Attempt> attempts) {
  const Trigger goal = Shown(intention, event);
  if (event.is_failure() && last_setback_) {
    // The failure that it was meant for says more than that no plan would take it.
    const std::string why = DescribeUnwanted(goal, attempts, explains_);
    states_.NoteEnds(intention, "failed");
    return Lose(intention, why, FailureIn(goal.literal));
  }
  failure.code = goal.literal;
  failure.position = choice_.departure();
  if (failure.position.line == 0 && !intention.frames_.empty()) {
    failure.position = intention.Describe(intention.top()).position;
  }
  Report(intention, {agent_.now(), goal, failure, std::move(attempts)}, /*has_frame=*/false);
  states_.Note(nullptr, goal, "failed", failure.error);
  if (event.is_goal() && PostFailure(intention, event, failure, Frame::kNoFrame)) {
    return states_.Note(nullptr, goal, "executing", Literal("has_failure_plan"));
  }
  Escalate(intention, goal, failure, intention.frames_.size());
}

void Reasoner::Report(Intention& intention, Setback setback, bool has_frame) {
  last_setback_ = std::move(setback);
  if (explains_) agent_.Warn(Explain(*last_setback_, intention, has_frame));
  if (observer_ == nullptr) return;
  Intention* const was_running = std::exchange(running_, &intention);
  observer_->OnFailure(intention, *last_setback_);
  running_ = was_running;
}

// Looks for a goal to take the failure among the lowest `frames`. `goal` is where it began.
void Reasoner::Escalate(Intention& intention, const Trigger& goal, const Failure& failure,
                        std::uint32_t frames) {
  for (; frames > 0; frames = intention.frames_[frames - 1].exit.frames) {
    const Frame& frame = intention.frames_[frames - 1];
    if (frame.pursues_goal() && PostFailure(intention, frame.event, failure, frames - 1)) {
      return states_.Note(nullptr, goal, "executing", Literal("has_failure_plan"));
    }
  }
  Intention* const trunk = intention.trunk_;
  if (trunk != nullptr && trunk->fork_->needs_all) {
    // Its trunk takes the failure, and that cuts every branch.
    Interrupt(*trunk);
    return Escalate(*trunk, goal, failure, trunk->frames_.size());
  }
  const bool has_frames = !intention.frames_.empty();
  const Trigger outermost = has_frames ? Shown(intention, intention.frames_.front().event) : goal;
  states_.NoteEnd(nullptr, goal, "");
  if (has_frames && Shown(intention, intention.top().event).literal == goal.literal) {
    intention.frames_.pop_back();
  }
  states_.NoteEnds(intention, "failed");
  Lose(intention, DescribeLoss(outermost, *last_setback_), failure);
}

// Whether `goal` has failure plans to go to. `frame` is that of its own plan, if it had one.
bool Reasoner::PostFailure(Intention& intention, const Trigger& goal, const Failure& failure,
                           std::uint32_t frame) {
  Trigger event{goal.is_test() ? Trigger::Kind::kTestFailed : Trigger::Kind::kAchieveFailed,
                goal.literal};
  if (!choice_.HasCandidate(intention, event)) return false;
  if (frame != Frame::kNoFrame) event.literal = Rewind(intention, intention.frames_[frame]);
  event.literal = WithFailure(event.literal, failure);
  intention.failed_frame_ = frame;
  PostWithin(intention, std::move(event));
  return true;
}

void Reasoner::Lose(Intention& intention, const std::string& why, const Failure& failure) {
  if (!intention.on_end_) on_lost_ ? on_lost_(why) : agent_.Warn(why);
  End(intention, failure);
}

}  // namespace tandem
