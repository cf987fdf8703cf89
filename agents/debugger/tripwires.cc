#include "agents/debugger/tripwires.h"

#include <fmt/format.h>

#include "agents/agentspeak/parser.h"
#include "agents/debugger/portraits.h"

namespace tandem::debugger {
namespace {

using observed::Breakpoint;
using observed::Stride;
using Verdict = Tripwires::Verdict;

bool Covers(const std::string& chosen, const std::string& agent) {
  return chosen.empty() || chosen == agent;
}

observed::Halt Trip(const Breakpoint& breakpoint) {
  observed::Halt halt;
  halt.set_breakpoint(breakpoint.text());
  return halt;
}

observed::Halt Explain(observed::Halt halt, const std::string& agent, const std::string& cause,
                       const SourcePosition& position = {}, const Intention* intention = nullptr) {
  halt.set_agent(agent);
  halt.set_cause(cause);
  *halt.mutable_site() = Portray(position);
  if (intention != nullptr) halt.set_intention(intention->id());
  return halt;
}

// A line with several steps is stopped at once.
bool BeginsLine(const PlanBody& body, std::uint32_t step) {
  const int line = body.Describe(step).position.line;
  while (step-- > 0) {
    if (const int before = body.Describe(step).position.line; before > 0) return before != line;
  }
  return true;
}

}  // namespace

Tripwires::Tripwires(const observed::Order& order) : stride_(order.stride()) {
  for (const Breakpoint& breakpoint : order.breakpoints()) {
    wires_.push_back({breakpoint, breakpoint.pattern().empty()
                                      ? Term()
                                      : agentspeak::ParseTerm(breakpoint.pattern())});
  }
}

Verdict Tripwires::AtEvent(const std::string& agent, const Trigger& event,
                           std::span<const Attempt> attempts, Intention* adopter) const {
  const Plan* plan = adopter != nullptr ? adopter->top().plan.get() : nullptr;
  Verdict halt;
  if (plan != nullptr && plan->position.line != plan->body->Describe(0).position.line)
    halt = FindLine(agent, plan->position);
  // Most changes of belief concern no plan, and would make stepping tedious.
  if (!halt && (!attempts.empty() || event.is_goal())) halt = EndStride(Stride::EVENT, agent);
  if (!halt) return std::nullopt;
  if (plan == nullptr) return Explain(*halt, agent, "has found no plan for " + Show(event));
  return Explain(*halt, agent, "has chosen a plan for " + ShowGoal(*adopter, adopter->top()),
                 plan->position, adopter);
}

Verdict Tripwires::AtStep(const std::string& agent, Intention& intention) const {
  const Frame& frame = intention.top();
  const SourcePosition position = frame.plan->body->Describe(frame.step).position;
  Verdict halt = FindLine(agent, position);
  if (!halt || !BeginsLine(*frame.plan->body, frame.step)) halt = EndStride(Stride::STEP, agent);
  if (!halt) return std::nullopt;
  return Explain(*halt, agent, "is about to run " + ShowStep(intention, frame), position,
                 &intention);
}

Verdict Tripwires::AtFailure(const std::string& agent, const Intention& intention,
                             const Setback& setback) const {
  const Verdict halt = Find(Breakpoint::FAILURE, agent, {});
  if (!halt) return std::nullopt;
  return Explain(*halt, agent,
                 fmt::format("has failed {} with {}", Show(setback.goal),
                             setback.failure.error ? Show(setback.failure.error) : ".fail_goal"),
                 setback.failure.position, &intention);
}

Verdict Tripwires::AtBelief(const std::string& agent, const BeliefChange& change) const {
  const Verdict halt = Find(Breakpoint::BELIEF, agent, change.belief);
  if (!halt) return std::nullopt;
  return Explain(
      *halt, agent,
      (change.added ? "has come to believe " : "has ceased to believe ") + Show(change.belief));
}

Verdict Tripwires::AtMessage(const std::string& receiver, const Message& message) const {
  Verdict halt = Find(Breakpoint::MESSAGE, receiver, message.content);
  if (!halt) halt = Find(Breakpoint::MESSAGE, message.sender, message.content);
  if (!halt) return std::nullopt;
  return Explain(
      *halt, receiver,
      fmt::format("has received {} {} from {}", message.performative.name(),
                  message.content ? Show(message.content) : "with no content", message.sender));
}

Verdict Tripwires::Find(Breakpoint::Kind kind, const std::string& agent, const Term& term) const {
  for (const auto& [breakpoint, pattern] : wires_) {
    if (breakpoint.kind() != kind || !Covers(breakpoint.agent(), agent)) continue;
    if (!pattern || (term && CanUnify(pattern, term))) return Trip(breakpoint);
  }
  return std::nullopt;
}

Verdict Tripwires::FindLine(const std::string& agent, const SourcePosition& position) const {
  for (const auto& [breakpoint, pattern] : wires_) {
    if (breakpoint.kind() != Breakpoint::LINE || !Covers(breakpoint.agent(), agent)) continue;
    const observed::Site& site = breakpoint.site();
    if (std::cmp_equal(site.line(), position.line) && site.file() == position.file.name())
      return Trip(breakpoint);
  }
  return std::nullopt;
}

Verdict Tripwires::EndStride(Stride::Kind kind, const std::string& agent) const {
  if (stride_.kind() != kind || !Covers(stride_.agent(), agent)) return std::nullopt;
  return observed::Halt();
}

}  // namespace tandem::debugger
