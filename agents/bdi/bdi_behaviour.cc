#include "agents/bdi/bdi_behaviour.h"

#include <ranges>

#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

// Enough that changing behaviour costs little, and few enough that no other behaviour notices.
constexpr int kCyclesPerTurn = 16;

Term ValueOf(const Clause& clause, KnowledgeBase& beliefs) {
  Solver solver(beliefs);
  return solver.bindings().Instantiate(clause.head, solver.bindings().Allocate(clause.slots));
}

Trigger AsGoal(const Term& goal) {
  if (!goal.is_literal()) throw LogicError(ToString(goal) + " cannot be a goal");
  return {Trigger::Kind::kAchieve, WithDefaultSource(Rename(goal))};
}

}  // namespace

BdiBehaviour::BdiBehaviour(Agent& agent, const ActionTable* actions)
    : Behaviour(agent, "the plans"), reasoner_(std::in_place, agent, actions) {
  Accept(Template::Any());
}

// Backwards and each to the front, so that clauses keep their order and events come as in Jason.
void BdiBehaviour::Load(const Program& program) {
  KnowledgeBase& beliefs = agent().beliefs();
  for (const Clause& clause : program.clauses | std::views::reverse) {
    if (clause.body) {
      beliefs.AddRule(clause, Position::kFirst);
    } else {
      beliefs.Add(ValueOf(clause, beliefs));
    }
  }
  for (const auto& plan : program.plans) AddPlan(plan);
  for (const Clause& goal : program.goals) AddGoal(ValueOf(goal, beliefs));
}

void BdiBehaviour::Reload(const Program& program) {
  agent().beliefs().RemoveRules();
  for (const Clause& clause : program.clauses) {
    if (clause.body) agent().beliefs().AddRule(clause);
  }
  reasoner().plans().Clear();
  for (const auto& plan : program.plans) AddPlan(plan);
}

void BdiBehaviour::AddGoal(const Term& goal) { reasoner().Post(AsGoal(goal)); }

Task<Outcome> BdiBehaviour::Achieve(Term goal) {
  // Shared, because this task may be cancelled while the intention goes on.
  const auto result = std::make_shared<std::optional<Outcome>>();
  reasoner().Pursue(AsGoal(goal),
                    [result](const Outcome& outcome, const Term&) { *result = outcome; });
  co_await Until("the goal " + ToString(goal), [&] { return result->has_value(); });
  co_return **result;
}

Task<> BdiBehaviour::Run() {
  Reasoner& reasoner = *reasoner_;
  const auto has_work = [&] { return reasoner.HasWork() || has_mail(); };
  while (true) {
    for (int i = 0; i < kCyclesPerTurn && MayRun() && (reasoner.CanStep() || has_work()); ++i) {
      ReadOneMessage();
      reasoner.RunCycle();
    }
    co_await Yield();
    co_await Until("an event", has_work,
                   TimeLeft(agent().now(), reasoner.pending_actions().next_deadline()));
  }
}

void BdiBehaviour::ReadOneMessage() {
  const std::optional<Message> message = TryReceive();
  if (!message) return;
  try {
    reasoner_->speech_acts().Interpret(*message);
  } catch (const LogicError& error) {
    agent().Warn("ignored '" + message->performative.name() + "' from " + message->sender + ": " +
                 error.what());
  }
}

void BdiBehaviour::OnEnd() {
  DropAllIntentions(*reasoner_);
  reasoner_.reset();
}

}  // namespace tandem
