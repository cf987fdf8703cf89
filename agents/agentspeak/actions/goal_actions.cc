// Actions on the agent's own goals, intentions and events.

#include <algorithm>
#include <ranges>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/body.h"
#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

using State = Intention::State;

Term IdOf(const Intention& intention) { return Count(intention.id()); }

Term Goal(Call call) { return PatternArgument(call, 0); }

// As in Jason, the first goal that fits binds the variables: `.resume(job(_))` resumes one job.
Term FirstGoal(Call call, bool suspended) {
  for (const Desire& desire : FindDesired(call.reasoner(), Goal(call))) {
    if (desire.suspended == suspended && call.Unify(0, desire.goal)) break;
  }
  return Goal(call);
}

Outcome Fail(Call call) {
  if (call.size() == 0) return false;
  Failure failure("internal_action", "fail");
  const Term whole = call.Whole();
  for (const Term& given : whole.args()) {
    if (given.is_literal() && Predicate::Of(given) == Predicate{"error_msg"_sym, 1}) {
      failure.message = ToText(given[0]);
    } else {
      failure.annotations.push_back(given);
    }
  }
  return failure;
}

template <std::vector<Desire> (*kFind)(Reasoner&, const Term&)>
bool EachGoal(Call call) {
  const auto pairs = [&] {
    std::vector<Term> found;
    for (const auto& [goal, id, suspended] : kFind(call.reasoner(), Goal(call))) {
      found.push_back(Term::Cons(goal, Count(id)));
    }
    return Term::List(found);
  };
  return call.ForEach(pairs, [&](const Term& pair) {
    return call.Unify(0, pair[0]) &&
           (call.size() < 2 || pair[1].number() == 0 || call.Unify(1, pair[1]));
  });
}

// `im(Label, Trigger, RestOfBody, Bindings)`.
Term FrameTerm(Intention& intention, const Frame& frame, bool is_about_to_step) {
  Bindings& bindings = intention.solver().bindings();
  const Plan& plan = *frame.plan;
  std::vector<Term> values;
  for (const auto& [name, value] : intention.Values(frame)) {
    values.push_back(Literal("map", Term::Variable(name), value));
  }
  const Term label =
      plan.label.is_literal() ? bindings.Show(plan.label, frame.base) : Literal("nolabel");
  return Literal(
      "im", WithPosition(label, plan.position), bindings.Show(ToTerm(frame.event), 0),
      bindings.Show(plan.body->From(is_about_to_step ? frame.next : frame.step), frame.base),
      values);
}

Term StackOf(Intention& intention, const Intention* running) {
  std::vector<Term> stack;
  for (Intention* part = &intention; part != nullptr; part = part->trunk()) {
    for (const Frame& frame : part->frames() | std::views::reverse) {
      const bool is_next =
          part != running && part->state() == State::kReady && &frame == &part->top();
      if (!frame.borrowed) stack.push_back(FrameTerm(*part, frame, is_next));
    }
  }
  return Term::List(stack);
}

bool IsActing(const Intention& intention) {
  return intention.state() == State::kAwaitingAction &&
         intention.reason().functor() == "action"_sym;
}

bool IsWaiting(const Intention& intention) {
  return intention.state() == State::kAwaitingAction ||
         intention.state() == State::kAwaitingCondition;
}

Term StateOf(const Intention& intention) {
  if (intention.suspended()) return Literal("suspended");
  if (!IsWaiting(intention)) return Literal("running");
  const Term& reason = intention.reason();
  return Annotated(Literal("waiting"), {IsActing(intention) ? reason : Literal("reason", reason)});
}

bool EachIntention(Call call) {
  Intention* const running = call.reasoner().running();
  const auto rows = [&] {
    std::vector<Term> all;
    const auto add = [&](Intention& intention) {
      if (intention.frames().empty() || !CanUnify(call[0], IdOf(intention))) return;
      all.push_back(Literal("row", IdOf(intention), Rename(StateOf(intention)),
                            call.size() > 2 ? StackOf(intention, running) : Term::EmptyList()));
    };
    if (running != nullptr) add(*running);
    if (call.size() == 4 && call[3] == Literal("current")) return Term::List(all);
    for (Intention& intention : call.reasoner().intentions()) {
      if (&intention != running && intention.state() != State::kAwaitingBranches) add(intention);
    }
    return Term::List(all);
  };
  return call.ForEach(rows, [&](const Term& row) {
    return call.Unify(0, row[0]) && call.Unify(1, row[1]) &&
           (call.size() < 3 || call.Unify(2, row[2]));
  });
}

bool CurrentIntention(Call call) {
  Intention* const running = call.reasoner().running();
  return running != nullptr && !running->frames().empty() &&
         call.Unify(0, Literal("intention", IdOf(*running), StackOf(*running, running)));
}

bool Suspended(Call call) {
  for (Intention* intention : IntentionsFor(call.reasoner(), Goal(call))) {
    if (!intention->suspended() && !IsWaiting(*intention)) continue;
    const auto is_it = [&](const Frame& frame) {
      return frame.pursues_goal() &&
             call.Unify(0, intention->solver().bindings().Show(frame.event.literal, 0));
    };
    return std::ranges::any_of(intention->frames() | std::views::reverse, is_it) &&
           call.Unify(1, IsActing(*intention) ? Literal("act") : Rename(intention->reason()));
  }
  return false;
}

void DropFutureIntention(Call call) {
  const Term goal = call.Literal(0);
  const auto will_pursue = [&](Intention& intention) {
    const Frame& frame = intention.top();
    for (std::uint32_t step = 0; step < frame.plan->body->size(); ++step) {
      const PlanBody::Site site = frame.plan->body->Describe(step);
      if (!site.prefix.starts_with('!')) continue;
      if (CanUnify(goal, intention.solver().bindings().Show(site.formula, frame.base))) return true;
    }
    return false;
  };
  std::vector<Intention*> doomed;
  for (Intention& intention : call.reasoner().intentions()) {
    if (!intention.frames().empty() && will_pursue(intention)) doomed.push_back(&intention);
  }
  for (Intention* intention : doomed) call.reasoner().Drop(*intention);
  DropEvent(call.reasoner(), goal);
}

// The innermost frame of `intention` that `wanted` picks is achieved.
template <class Test>
void Achieve(Reasoner& reasoner, Intention& intention, Test wanted) {
  const std::vector<Frame>& frames = intention.frames();
  for (std::size_t above = frames.size(); above > 0; --above) {
    const Frame& frame = frames[above - 1];
    if (!frame.borrowed && wanted(frame)) return reasoner.Settle(intention, above - 1, true);
  }
}

// In a subplan that a belief has triggered, it is the goal of the plan around it that is done.
void Done(Call call) {
  Reasoner& reasoner = call.reasoner();
  Intention& own = call.intention();
  const Term goal = call.size() > 0 ? call.Literal(0) : Term();
  const std::uint64_t id = own.patron() != 0 ? own.patron() : own.id();
  const auto first_own = std::ranges::find(own.frames(), false, &Frame::borrowed);
  const Plan* around = own.patron() != 0 ? std::prev(first_own)->plan.get() : nullptr;
  std::vector<Intention*> concerned;
  for (Intention& other : reasoner.intentions()) {
    if (other.id() == id || other.patron() == id) concerned.push_back(&other);
  }
  for (Intention* other : concerned) {
    if (other->id() != id) {
      reasoner.Drop(*other);
      continue;
    }
    Achieve(reasoner, *other, [&](const Frame& frame) {
      if (goal) return frame.pursues_goal() && CanUnify(goal, frame.event.literal);
      return around == nullptr || frame.plan.get() == around;
    });
  }
}

void Signal(Call call) {
  Trigger event = EventArgument(call, 0);
  if (!event.literal.is_literal()) call.Reject(0, "an event with a literal in it");
  if (call.size() > 1 && call[1] == Literal("type_signal")) {
    event.literal = Annotated(event.literal, {Literal("signal")});
  }
  call.reasoner().Post({event.kind, WithDefaultSource(Rename(event.literal))});
}

// As in Jason, changes of belief that are yet to be handled stay.
void DropAllDesires(Call call) {
  DropAllIntentions(call.reasoner());
  call.reasoner().DropEvents([](const Event& event) { return !event.trigger.is_belief(); });
}

void Control(Call call) { RunInline(call.intention(), StepTerm("", call.pattern())); }

}  // namespace

void DefineGoalActions(Catalogue& catalogue) {
  catalogue.Begin("Goals, intentions and events");
  catalogue.Define(".fail(...)", "Fails. Its arguments become annotations of the `-!` event.",
                   Fail);
  catalogue.Define(".desire(Goal[, Id])", "Each goal that is posted or pursued, suspended or not",
                   EachGoal<FindDesired>);
  catalogue.Define(".intend(Goal[, Id])", "Each goal that has a plan and is not suspended",
                   EachGoal<FindIntended>);
  catalogue.Define(".intention(Id, State[, Stack[, Which]])",
                   "Each intention, or with `current` this one. Its stack is a list of "
                   "`im(Label, Event, RestOfBody, Bindings)`.",
                   EachIntention);
  catalogue.Define(".current_intention(Intention)", "This one, as `intention(Id, Stack)`",
                   CurrentIntention);
  catalogue.Define(".succeed_goal(Goal)", "Ends it as achieved, so that its caller goes on",
                   [](Call call) { SettleGoal(call.reasoner(), Goal(call), true); });
  catalogue.Define(".fail_goal(Goal)", "Ends it as failed",
                   [](Call call) { SettleGoal(call.reasoner(), Goal(call), Failure()); });
  catalogue.Define(".done[(Goal)]",
                   "Ends the present goal as achieved; in a belief's subplan, the goal around it",
                   Done);
  catalogue.Define(".suspend[(Goal)]",
                   "Holds the intentions and events for a goal, or this intention. The first goal "
                   "that fits binds any variables.",
                   [](Call call) {
                     if (call.size() == 0) return call.reasoner().Suspend(call.intention());
                     SuspendGoal(call.reasoner(), FirstGoal(call, /*suspended=*/false));
                   });
  catalogue.Define(".resume(Goal)", "Lets them go on, and binds likewise", [](Call call) {
    ResumeGoal(call.reasoner(), FirstGoal(call, /*suspended=*/true));
  });
  catalogue.Define(".suspended(Goal, Reason)", "Why it is suspended or waiting", Suspended);
  catalogue.Define(".drop_intention[(Goal)]",
                   "Drops the intentions for a goal, or this one, with no failure", [](Call call) {
                     if (call.size() == 0) return call.reasoner().Drop(call.intention());
                     DropIntention(call.reasoner(), Goal(call));
                   });
  catalogue.Define(".drop_event(Goal)", "Drops it where it has no plan yet",
                   [](Call call) { DropEvent(call.reasoner(), Goal(call)); });
  catalogue.Define(".drop_desire(Goal)", "Both of those",
                   [](Call call) { DropDesire(call.reasoner(), Goal(call)); });
  catalogue.Define(".drop_future_intention(Goal)",
                   "Drops the intentions whose present plan posts it", DropFutureIntention);
  catalogue.Define(".drop_all_intentions", "Drops all others, and cancels every `.at`",
                   [](Call call) { DropAllIntentions(call.reasoner()); });
  catalogue.Define(
      ".drop_all_events", "Drops every event that is yet to be handled",
      [](Call call) { call.reasoner().DropEvents([](const Event&) { return true; }); });
  catalogue.Define(".drop_all_desires",
                   "Drops all other intentions, and all goals that have no plan yet",
                   DropAllDesires);
  catalogue.Define(".signal(Event[, Type])", "Raises an event, and stores nothing", Signal);

  catalogue.Begin("Blocks, as they are in a term");
  catalogue.Define(".if_then_else(Formula, Then[, Else])", "`if`", Control);
  catalogue.Define(".loop(Formula, Body)", "`while`", Control);
  catalogue.Define(".foreach(Formula, Body)", "`for`", Control);
  catalogue.Define(".fork(Kind, Body, ...)", "Branches that all must end (`and`), or one (`or`)",
                   [](Call call) {
                     if (call.size() > Term::kMaxDepth) call.Reject(Term::kMaxDepth, "left out");
                     Control(call);
                   });
  catalogue.Define(".join", "Ends a branch, as the branch's last step does", [](Call call) {
    if (call.intention().trunk() == nullptr || !call.intention().top().borrowed) {
      throw LogicError("only a branch of |&| or ||| can join");
    }
    call.reasoner().Join(call.intention());
  });
}

}  // namespace tandem::agentspeak
