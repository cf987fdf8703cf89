#include "agents/debugger/portraits.h"

#include <algorithm>

#include "agents/debugger/needs.h"
#include "agents/logic/annotations.h"
#include "agents/observation/probe.h"
#include "agents/runtime/agent.h"

namespace tandem::debugger {
namespace {

template <class Payload>
using Repeated = google::protobuf::RepeatedPtrField<Payload>;

// Of a deep stack, and of a goal that has very many plans.
constexpr std::size_t kInnermostShown = 24;
constexpr std::size_t kOutermostShown = 8;
constexpr int kMostAttemptsShown = 100;

static_assert(static_cast<int>(WaitReason::Kind::kBehaviour) == observed::Wait::BEHAVIOUR);
static_assert(static_cast<int>(Attempt::Verdict::kNotTried) == observed::Attempt::NOT_TRIED);

std::string ShowBare(Trigger::Kind kind, const Term& literal) {
  return Show(Trigger{kind, literal.is_literal() ? WithAnnotations(literal, {}) : literal});
}

void AddAttempts(std::span<const Attempt> attempts, Repeated<observed::Attempt>& shown) {
  for (const auto& [plan, verdict, failed_part] : attempts) {
    if (shown.size() >= kMostAttemptsShown && verdict != Attempt::Verdict::kChosen) continue;
    observed::Attempt& attempt = *shown.Add();
    attempt.set_head(Show(plan->trigger) + (plan->context ? " : " + Show(plan->context) : ""));
    *attempt.mutable_site() = Portray(plan->position);
    attempt.set_verdict(static_cast<observed::Attempt::Verdict>(verdict));
    if (failed_part) attempt.set_failed_part(Show(failed_part));
  }
}

observed::Frame PortrayFrame(Intention& intention, const Frame& frame, Reasoner& reasoner) {
  observed::Frame shown;
  shown.set_goal(ShowGoal(intention, frame));
  shown.set_step(ShowStep(intention, frame));
  *shown.mutable_site() = Portray(frame.plan->body->Describe(frame.step).position);
  for (const auto& [name, value] : intention.Values(frame)) {
    observed::Frame::Binding& binding = *shown.add_bindings();
    binding.set_name(name.name());
    binding.set_value(Show(value));
  }
  // The library says nothing of a subplan, or of a body that was in a variable.
  const PlanLibrary::Family family = reasoner.plans().Candidates(frame.event);
  const auto is_it = [&](const auto& plan) { return plan->body == frame.plan->body; };
  shown.set_replaced(!frame.borrowed && frame.outer_scope == Frame::kNoFrame &&
                     (!family || std::ranges::none_of(family->plans(), is_it)));
  return shown;
}

void AddFrames(Intention& intention, Reasoner& reasoner, Repeated<observed::Frame>& shown) {
  const std::vector<Frame>& frames = intention.frames();
  for (std::size_t left = frames.size(); left > 0; --left) {
    if (frames.size() - left == kInnermostShown) left = std::min(left, kOutermostShown);
    shown.Add(PortrayFrame(intention, frames[left - 1], reasoner));
  }
}

// Who could bring the belief about, or take it back.
std::vector<std::string> SuppliersOf(const Need& need, Agent& agent) {
  const bool is_presence = Predicate::Of(need.literal) == Predicate{Symbol("presence"), 2};
  if (is_presence && need.literal[0].is_atom()) return {ToText(need.literal[0])};
  std::vector<std::string> names;
  if (is_presence) {
    for (const auto& [contact, presence] : agent.contacts().followed()) names.push_back(contact);
  } else {
    names = SourcesOf(need.literal);
  }
  std::erase_if(
      names, [&](const std::string& name) { return !agent.transport().agents().contains(name); });
  return names;
}

}  // namespace

std::string Show(const Term& term) {
  const std::string text =
      Abbreviate(term.is_literal() ? WithoutOwnSource(term) : term, kLongestShown);
  const bool is_bracketed = IsInfix(term.op()) && text.starts_with('(') && text.ends_with(')');
  return is_bracketed ? text.substr(1, text.size() - 2) : text;
}

std::string Show(const Trigger& trigger) {
  return std::string(PrefixOf(trigger)) + Show(trigger.literal);
}

std::string ShowGoal(Intention& intention, const Frame& frame) {
  return ShowBare(frame.event.kind, intention.solver().bindings().Show(frame.event.literal, 0));
}

std::string ShowStep(Intention& intention, const Frame& frame) {
  const PlanBody::Site site = intention.Describe(frame);
  return site.formula ? std::string(site.prefix) + Show(site.formula) : "";
}

std::vector<std::string> SourcesOf(const Term& belief) {
  std::vector<std::string> sources;
  for (const Term& annotation : belief.annotations().items()) {
    if (!annotation.is_literal() || annotation.functor().name() != "source" ||
        annotation.arity() != 1)
      continue;
    const Term& source = annotation[0];
    sources.push_back(source.is_literal() ? source.functor().name() : Show(source));
  }
  return sources;
}

observed::Site Portray(const SourcePosition& position) {
  observed::Site site;
  site.set_file(position.file.name());
  site.set_line(position.line);
  return site;
}

observed::Event Portray(const Trigger& event, std::span<const Attempt> attempts) {
  observed::Event shown;
  shown.set_trigger(Show(event));
  AddAttempts(attempts, *shown.mutable_attempts());
  return shown;
}

observed::Wait Portray(const WaitReason& reason, Agent& agent) {
  observed::Wait wait;
  wait.set_text(reason.text.substr(0, kLongestShown));
  wait.set_kind(static_cast<observed::Wait::Kind>(reason.kind));
  if (reason.kind != WaitReason::Kind::kFormula && reason.kind != WaitReason::Kind::kEvent) {
    if (reason.subject) wait.set_subject(ToText(reason.subject));
    return wait;
  }
  if (reason.kind == WaitReason::Kind::kFormula) wait.set_text(Show(reason.subject));
  for (const Need& need : NeedsOf(reason.subject, agent.beliefs())) {
    observed::Wait::Need& shown = *wait.add_needs();
    shown.set_literal(Show(need.in_the_way ? WithoutSources(need.literal) : need.literal));
    shown.set_in_the_way(need.in_the_way);
    shown.set_functor(need.literal.functor().name());
    for (const std::string& supplier : SuppliersOf(need, agent)) shown.add_suppliers(supplier);
  }
  return wait;
}

observed::Intention Portray(Intention& intention, Reasoner& reasoner) {
  observed::Intention shown;
  shown.set_id(intention.id());
  shown.set_depth(intention.frames().size());
  AddFrames(intention, reasoner, *shown.mutable_frames());
  if (const WaitReason* reason = reasoner.pending_actions().WaitingFor(intention)) {
    *shown.mutable_wait() = Portray(*reason, reasoner.agent());
  } else if (intention.state() == Intention::State::kAwaitingCondition) {
    const Frame& frame = intention.top();
    const Term condition =
        intention.solver().bindings().Show(frame.plan->goal_condition, frame.base);
    *shown.mutable_wait() = Portray({"", WaitReason::Kind::kFormula, condition}, reasoner.agent());
  } else if (intention.state() == Intention::State::kAwaitingBranches) {
    shown.mutable_wait()->set_text("its branches");
  }
  const Intention* atomic = reasoner.agenda().atomic();
  if (intention.suspended()) {
    *shown.mutable_wait() = Portray({".resume, being suspended"}, reasoner.agent());
  } else if (atomic != nullptr && atomic != &intention && !shown.has_wait() &&
             !reasoner.CanStep()) {
    shown.mutable_wait()->set_text("an atomic plan to end");
  }
  if (atomic == &intention && shown.has_wait()) {
    shown.mutable_wait()->mutable_text()->append(", and being atomic holds up all other plans");
  }
  return shown;
}

observed::Failure Portray(const Setback& setback, Intention* intention, Reasoner& reasoner) {
  const Failure& failure = setback.failure;
  observed::Failure shown;
  shown.set_time(setback.time.count());
  shown.set_goal(ShowBare(setback.goal.kind, setback.goal.literal));
  shown.set_error(failure.error ? Show(failure.error) : ".fail_goal");
  shown.set_message(failure.message.substr(0, kLongestShown));
  if (failure.code) shown.set_step(Show(failure.code));
  *shown.mutable_site() = Portray(failure.position);
  AddAttempts(setback.attempts, *shown.mutable_attempts());
  if (intention != nullptr) AddFrames(*intention, reasoner, *shown.mutable_chain());
  return shown;
}

}  // namespace tandem::debugger
