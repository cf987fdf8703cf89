#include "agents/debugger/mind_probe.h"

#include <fmt/format.h>

#include "agents/debugger/cpp_listing.h"
#include "agents/debugger/portraits.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"
#include "agents/observation/probe.h"
#include "agents/runtime/state_machine.h"

namespace tandem::debugger {
namespace {

constexpr int kMostShown = 200;  // Of intentions, and of goals that have no plan yet.

// Two long beliefs may differ only past the point where their text is cut.
std::string StateKey(const Term& belief) {
  const Term bare = WithAnnotations(belief, {});
  const std::string text = Abbreviate(bare, kLongestShown);
  return text.size() < kLongestShown ? text : fmt::format("{}#{:x}", text, Hash(bare));
}

void AddPendingGoals(const Reasoner& reasoner, observed::Mind& mind) {
  const Queue<Event>& events = reasoner.agenda().events();
  for (std::size_t i = 0; i < events.size() && mind.pending_goals_size() < kMostShown; ++i) {
    const Event& event = events[i];
    const bool is_subgoal = event.intention != nullptr && !event.intention->frames().empty();
    if (event.trigger.is_goal() && !is_subgoal) mind.add_pending_goals(Show(event.trigger));
  }
}

}  // namespace

MindProbe::MindProbe(Agent& agent, Publisher& publisher) : agent_(agent), publisher_(publisher) {
  const Writer unseen{publisher.time() == Time::zero() ? "its program or scenario"
                                                       : "somebody, before the run was watched"};
  for (const Term& belief : agent.beliefs().Beliefs()) PublishBelief(belief, unseen);
  BdiBehaviour* mind = BdiBehaviour::Of(agent);
  if (mind != nullptr && mind->reasoner().last_setback()) {
    publisher.Set(agent.name(), "",
                  Portray(*mind->reasoner().last_setback(), nullptr, mind->reasoner()));
  }
}

void MindProbe::PublishBelief(const Term& belief, const Writer& writer) {
  const Term pattern = Generalise(belief).term;
  ClauseTable& table = *agent_.beliefs().FindTable(Predicate::Of(belief));
  const ClauseTable::Id id = table.Find({pattern});
  const bool held = id != ClauseTable::kNoClause;
  const Term& whole = held ? table[id].head : pattern;

  observed::Belief shown;
  shown.set_text(Show(WithoutSources(whole)));
  for (const std::string& source : SourcesOf(whole)) shown.add_sources(source);
  shown.set_writer(writer.name);
  *shown.mutable_site() = Portray(writer.position);
  held ? publisher_.Set(agent_.name(), StateKey(whole), shown)
       : publisher_.Unset(agent_.name(), StateKey(whole), shown);
}

void MindProbe::NoteState(const Behaviour& behaviour) {
  const auto* machine = dynamic_cast<const StateMachine*>(&behaviour);
  if (machine == nullptr || machine->current() == nullptr) return;
  Passage& passage = passages_[machine->name()];
  const std::string& state = machine->current()->name;
  if (std::exchange(passage.current, state) != state) passage.entered[state] = agent_.now();
}

void MindProbe::Flush() {
  if (!std::exchange(changed_, false)) return;
  observed::Mind shown;
  for (const auto& behaviour : agent_.behaviours()) {
    if (!behaviour->done()) *shown.add_behaviours() = PortrayBehaviour(*behaviour);
  }
  for (const auto& [name, presence] : agent_.contacts().followed()) {
    observed::Mind::Contact& contact = *shown.add_contacts();
    contact.set_name(name);
    if (presence) contact.set_status(presence->available ? Show(presence->status) : "gone");
  }

  std::map<std::string, observed::Intention> intentions;
  if (BdiBehaviour* mind = BdiBehaviour::Of(agent_)) {
    Reasoner& reasoner = mind->reasoner();
    if (std::exchange(plans_listed_, reasoner.plans().additions()) !=
        reasoner.plans().additions()) {
      publisher_.SetAll(agent_.name(), ListCppPlans(reasoner.plans(), agent_.name()));
    }
    AddPendingGoals(reasoner, shown);
    shown.set_intentions(reasoner.intentions().size());
    for (Intention& intention : reasoner.intentions()) {
      if (intentions.size() == kMostShown) break;
      intentions[std::to_string(intention.id())] = Portray(intention, reasoner);
    }
  }
  publisher_.Set(agent_.name(), "", shown);
  publisher_.SetAll(agent_.name(), intentions);
}

observed::Mind::Behaviour MindProbe::PortrayBehaviour(const Behaviour& behaviour) {
  observed::Mind::Behaviour shown;
  shown.set_name(behaviour.name());
  shown.set_paused(behaviour.paused());
  if (const WaitReason* reason = behaviour.waiting_for())
    *shown.mutable_wait() = Portray(*reason, agent_);

  const auto* machine = dynamic_cast<const StateMachine*>(&behaviour);
  if (machine == nullptr) return shown;
  if (machine->current() != nullptr) shown.set_current_state(machine->current()->name);
  const std::map<std::string, Time>& entered = passages_[machine->name()].entered;
  for (const StateMachine::State& state : machine->states()) {
    observed::Mind::State& node = *shown.add_states();
    node.set_name(state.name);
    for (const std::string& target : state.transitions) node.add_transitions(target);
    if (entered.contains(state.name)) node.set_entered(entered.at(state.name).count());
  }
  return shown;
}

}  // namespace tandem::debugger
