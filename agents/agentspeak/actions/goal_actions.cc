// Actions on the agent's own goals and intentions: waiting, failing, asking and dropping.

#include "agents/agentspeak/actions/groups.h"
#include "agents/bdi/desires.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;

Task<Outcome> Pause(Duration duration) {
  co_await Sleep(duration);
  co_return true;
}

Task<bool> AwaitEvent(Call call, const Trigger& wanted, Duration timeout) {
  Term seen;
  const Subscription watching = call.reasoner().WatchEvents([&](const Trigger& event) {
    if (!seen && event.kind == wanted.kind && CanUnify(wanted.literal, event.literal)) {
      seen = Rename(ToTerm(event));
    }
  });
  const WaitReason reason("the event " + ToString(wanted), WaitReason::Kind::kEvent,
                          wanted.literal);
  co_await Until(reason, [&] { return static_cast<bool>(seen); }, timeout);
  co_return seen&& call.Unify(0, seen);
}

Task<bool> AwaitFormula(Call call, Duration timeout) {
  if (call.Prove(0)) co_return true;
  const auto holds_or_throws = [&] {
    try {
      return call.Holds(0);
    } catch (const LogicError&) {
      return true;  // So that the intention goes on, and meets the error itself.
    }
  };
  const Term formula = call[0];
  const WaitReason reason(ToString(formula), WaitReason::Kind::kFormula, formula);
  co_await Until(reason, holds_or_throws, timeout);
  co_return call.Prove(0);
}

Task<Outcome> AwaitEventOrFormula(ActionCall call) {
  const Time start = call.agent().now();
  const Duration timeout = call.size() > 1 ? Milliseconds(call, 1) : kForever;
  const std::optional<Trigger> event = ToTrigger(call[0]);
  Task<bool> waiting = event ? AwaitEvent(call, *event, timeout) : AwaitFormula(call, timeout);
  const bool happened = co_await waiting;
  if (call.size() == 3) {
    co_return call.Unify(2, Term::Number(ToMilliseconds(call.agent().now() - start)));
  }
  if (happened) co_return true;
  co_return Failure("wait_timeout", "the time ran out");
}

Outcome WaitAction(Call call) {
  if (call[0].is_number()) return call.Await(Pause(Milliseconds(call, 0)));
  if (!call[0].is_literal()) call.Reject(0, "a time, an event or a formula");
  return call.Await(AwaitEventOrFormula(call));
}

Outcome Fail(Call call) {
  if (call.size() == 0) return false;
  Failure failure("internal_action", "");
  for (std::size_t i = 0; i < call.size(); ++i) failure.annotations.push_back(call[i]);
  return failure;
}

Action EachOf(std::vector<Term> (*goals)(Reasoner&)) {
  return {1, 1,
          [=](Call call) { return UnifyWithEach(call, 0, Term::List(goals(call.reasoner()))); }};
}

void DropAllEvents(Call call) {
  call.reasoner().DropEvents([](const Trigger&) { return true; });
}

}  // namespace

void AddGoalActions(ActionTable& table) {
  table.Add(".wait", {1, 3, WaitAction});
  table.Add(".fail", {0, Action::kAnyNumber, Fail});
  table.Add(".desire", EachOf(DesiredGoals));
  table.Add(".intend", EachOf(IntendedGoals));
  table.Add(".drop_desire", Command(1, 1, [](Call call) { DropDesire(call.reasoner(), call[0]); }));
  table.Add(".drop_intention",
            Command(1, 1, [](Call call) { DropIntention(call.reasoner(), call[0]); }));
  table.Add(".drop_all_events", Command(0, 0, DropAllEvents));
  table.Add(".drop_all_intentions",
            Command(0, 0, [](Call call) { DropAllIntentions(call.reasoner()); }));
  table.Add(".drop_all_desires", Command(0, 0, [](Call call) {
              DropAllEvents(call);
              DropAllIntentions(call.reasoner());
            }));
}

}  // namespace tandem::agentspeak
