#include "agents/bdi/bdi_behaviour.h"

#include <algorithm>
#include <ranges>

#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

Term Evaluated(const Clause& clause, KnowledgeBase& beliefs) {
  if (clause.head.is_ground()) return clause.head;
  Solver solver(beliefs);
  return solver.bindings().Instantiate(clause.head, solver.bindings().Allocate(clause.slots));
}

Function ResultOf(Symbol rule) {
  return [rule](const ActionCall& call) {
    std::vector<Term> arguments;
    for (std::size_t i = 0; i < call.size(); ++i) arguments.push_back(call[i]);
    if (!std::ranges::all_of(arguments, &Term::is_ground)) return Term();
    const Term result = arguments.emplace_back(Term::Variable());
    const Term query = Term::Structure(rule, arguments);
    // In the caller's own solver, which counts how deeply such calls nest.
    if (!call.Solve(query)) throw ArgumentError(Abbreviate(query, 200) + " has no solution");
    return call.ValueOf(result);
  };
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
  AddPlansAndFunctions(program);
  for (const Clause& clause : program.clauses | std::views::reverse) {
    if (clause.body) {
      beliefs.AddRule(clause, Position::kFirst);
    } else {
      beliefs.Add(Evaluated(clause, beliefs));
    }
  }
  for (const Clause& goal : program.goals) AddGoal(Evaluated(goal, beliefs));
}

void BdiBehaviour::Reload(const Program& program) {
  agent().beliefs().RemoveRules();
  for (const Clause& clause : program.clauses) {
    if (clause.body) agent().beliefs().AddRule(clause);
  }
  reasoner().plans() = {};
  if (displaced_chooser_) choices().plan = *std::exchange(displaced_chooser_, std::nullopt);
  AddPlansAndFunctions(program);
}

void BdiBehaviour::AddPlansAndFunctions(const Program& program) {
  for (const auto& plan : program.plans) AddPlan(plan);
  if (program.set_choices != nullptr) {
    if (!displaced_chooser_) displaced_chooser_.emplace(choices().plan);
    program.set_choices(reasoner());
  }
  for (const auto& [function, rule] : program.functions) {
    reasoner().actions().AddFunction(function.functor.name(), function.arity, ResultOf(rule));
  }
}

BdiBehaviour* BdiBehaviour::Of(const Agent& agent) {
  for (const auto& behaviour : agent.behaviours()) {
    auto* mind = dynamic_cast<BdiBehaviour*>(behaviour.get());
    if (mind != nullptr && !mind->done()) return mind;
  }
  return nullptr;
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
  Wait turn = Yield();
  Wait work = Until("an event", [this] { return HasWork(); });
  while (true) {
    if (RunCycles()) {
      co_await turn;
    } else {
      work.set_timeout(TimeLeft(agent().now(), reasoner_->next_deadline()));
      co_await work;
    }
  }
}

inline bool BdiBehaviour::HasWork() { return has_mail() || reasoner_->HasWork(); }

// Says whether it may have more to do.
bool BdiBehaviour::RunCycles() {
  Reasoner& reasoner = *reasoner_;
  reasoner.Stir();
  for (int i = 0; i < cycles_per_turn_ && is_active() && agent().is_active(); ++i) {
    const bool idle = !reasoner.CanStep() && !HasWork();
    const bool has_changed = reasoner.NoteIdleness(idle);
    if (idle && !reasoner.CanStep()) return false;
    if (has_mail() && !has_changed) reasoner.speech_acts().Interpret(TakeMail());
    reasoner.RunCycle();
    if (agent().has_arrivals()) break;  // What it has sent itself is due in the next cycle.
  }
  return true;
}

void BdiBehaviour::OnEnd() {
  DropAllIntentions(*reasoner_);
  reasoner_.reset();
}

}  // namespace tandem
