#include "agents/debugger/debugger.h"

#include "agents/debugger/edits.h"
#include "agents/debugger/portraits.h"
#include "agents/debugger/world_probe.h"
#include "agents/runtime/state_machine.h"

namespace tandem::debugger {

void Debugger::Obey(const observed::Order& order) {
  tripwires_ = Tripwires(order);
  if (order.watched() != attached_) order.watched() ? Attach() : Detach();

  Agent* agent = order.has_edit() && !order.edit().has_world()
                     ? scheduler_.Find(order.edit().agent())
                     : nullptr;
  if (agent == nullptr || !attached_) return;
  editing_ = true;
  order.edit().has_input() ? ApplyInput(order.edit().input(), *agent, publisher_)
                           : ApplyEdit(order.edit(), *agent, publisher_);
  editing_ = false;
  ProbeOf(*agent).MarkChanged();
}

void Debugger::Flush() {
  for (auto& [name, watched] : watched_) watched.probe.Flush();
  workspaces_.Flush(scheduler_, publisher_);
  if (environment_ == nullptr) return;
  if (const Sketch* sketch = environment_->sketch()) PublishSketch(*sketch, publisher_);
  const Grid* grid = environment_->grid();
  if (grid != nullptr && std::exchange(grid_shown_, grid->revision()) != grid->revision()) {
    PublishGrid(*grid, publisher_);
  }
}

void Debugger::Attach() {
  attached_ = true;
  scheduler_.set_observer(this);
  for (const auto& [name, agent] : scheduler_.agents()) OnSpawn(*scheduler_.Find(name));
}

void Debugger::Detach() {
  attached_ = false;
  scheduler_.set_observer(nullptr);
  if (reasoner_ != nullptr) reasoner_->set_observer(nullptr);
  watched_.clear();
  grid_shown_.reset();
  workspaces_ = {};
  deferred_.reset();
  behaviour_ = nullptr;
  reasoner_ = nullptr;
  stepping_ = nullptr;
}

void Debugger::OnSpawn(Agent& agent) {
  watched_.emplace(agent.name(),
                   Watched{MindProbe(agent, publisher_),
                           agent.beliefs().Listen([this, &agent](const BeliefChange& change) {
                             OnBelief(agent, change);
                           })});
}

void Debugger::OnLeave(Agent& agent) {
  watched_.erase(agent.name());
  publisher_.Retire(agent.name());
}

void Debugger::OnArrival(Agent& agent, const Message& message) {
  StopIfDue(agent, tripwires_.AtMessage(agent.name(), message));
}

void Debugger::BeforeTurn(Behaviour& behaviour) {
  behaviour_ = &behaviour;
  if (auto* mind = dynamic_cast<BdiBehaviour*>(&behaviour)) {
    reasoner_ = &mind->reasoner();
    reasoner_->set_observer(this);
  }
  StopIfDue(behaviour.agent());
}

void Debugger::AfterTurn(Behaviour& behaviour) {
  behaviour_ = nullptr;
  if (reasoner_ != nullptr) std::exchange(reasoner_, nullptr)->set_observer(nullptr);
  ProbeOf(behaviour.agent()).NoteState(behaviour);
  StopIfDue(behaviour.agent());
}

void Debugger::AfterTurn(Agent& agent) {
  ProbeOf(agent).MarkChanged();
  StopIfDue(agent);
}

void Debugger::OnEvent(const Trigger& event, std::span<const Attempt> attempts,
                       Intention* adopter) {
  const Agent& agent = reasoner_->agent();
  publisher_.Tell(agent.name(), Portray(event, attempts));
  StopIfDue(agent, tripwires_.AtEvent(agent.name(), event, attempts, adopter));
}

void Debugger::BeforeStep(Intention& intention) {
  stepping_ = &intention;
  const Agent& agent = reasoner_->agent();
  StopIfDue(agent, tripwires_.AtStep(agent.name(), intention));
}

void Debugger::AfterStep(Intention& /*intention*/) {
  stepping_ = nullptr;
  StopIfDue(reasoner_->agent());
}

void Debugger::OnFailure(Intention& intention, const Setback& setback) {
  const Agent& agent = reasoner_->agent();
  publisher_.Set(agent.name(), "", Portray(setback, &intention, *reasoner_));
  StopIfDue(agent, tripwires_.AtFailure(agent.name(), intention, setback));
}

void Debugger::OnBelief(const Agent& agent, const BeliefChange& change) {
  const Writer writer = WriterOf(agent, change.belief);
  ProbeOf(agent).PublishBelief(change.belief, writer);
  if (editing_ || deferred_) return;
  deferred_ = tripwires_.AtBelief(agent.name(), change);
  if (!deferred_) return;
  *deferred_->mutable_site() = Portray(writer.position);
  if (stepping_ != nullptr) deferred_->set_intention(stepping_->id());
}

Writer Debugger::WriterOf(const Agent& agent, const Term& belief) const {
  if (editing_) return {"the user"};
  const std::vector<std::string> sources = SourcesOf(belief);
  const std::string source = sources.empty() ? "self" : sources.front();
  if (behaviour_ == nullptr || &behaviour_->agent() != &agent) {
    const bool is_presence = source == "presence" && belief.arity() > 0;
    return {is_presence ? "the presence of " + Show(belief[0]) : "its program"};
  }
  if (stepping_ != nullptr) {
    const Frame& frame = stepping_->top();
    return {"the plan for " + ShowGoal(*stepping_, frame),
            frame.plan->body->Describe(frame.step).position};
  }
  if (reasoner_ != nullptr && source != "self") return {"a message from " + source};
  const auto* machine = dynamic_cast<const StateMachine*>(behaviour_);
  if (machine == nullptr || machine->current() == nullptr) return {behaviour_->name()};
  return {machine->name() + ", in " + machine->current()->name};
}

void Debugger::StopIfDue(const Agent& agent, const Tripwires::Verdict& halt) {
  if (!deferred_ && !halt) return;
  for (const Tripwires::Verdict& due : {std::exchange(deferred_, {}), halt}) {
    if (!due || !attached_) continue;
    ProbeOf(agent).MarkChanged();
    stop_(*due);
  }
}

}  // namespace tandem::debugger
