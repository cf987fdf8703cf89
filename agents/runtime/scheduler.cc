#include "agents/runtime/scheduler.h"

#include <algorithm>

namespace tandem {

// Each agent is taken out before it ends, because ending may send to the others.
Scheduler::~Scheduler() {
  while (!agents_.empty()) agents_.extract(agents_.begin());
}

Agent& Scheduler::Spawn(const std::string& name) {
  if (transport_.agents().contains(name)) {
    throw std::invalid_argument("there is already an agent called " + name);
  }
  Agent& agent = agents_.try_emplace(name, name, *this).first->second;
  transport_.Join(name);
  if (observer_ != nullptr) observer_->OnSpawn(agent);
  return agent;
}

Agent* Scheduler::Find(const std::string& name) {
  const auto found = agents_.find(name);
  return found == agents_.end() ? nullptr : &found->second;
}

void Scheduler::Run(Time now) {
  now_ = now;
  while (next_alarm() <= now) {
    Agent& due = *alarms_.begin()->second;
    SetAlarm(due, kNever);
    due.Wake();
  }
  std::vector<Agent*> turn;
  for (int i = 0; i < kTurnsPerRun && busy(); ++i) {
    turn.clear();
    turn.swap(ready_);
    for (Agent* agent : turn) {
      if (halted_) return;
      GiveTurn(*agent);
    }
  }
  // A busy agent's other behaviours must still wake on time.
  for (Agent* agent : ready_) SetAlarm(*agent, agent->NextDeadline());
}

void Scheduler::GiveTurn(Agent& agent) {
  const bool worked = agent.TakeTurn();
  if (observer_ != nullptr) observer_->AfterTurn(agent);
  if (agent.stopping_) {
    if (observer_ != nullptr) observer_->OnLeave(agent);
    const std::string name = agent.name();
    SetAlarm(agent, kNever);
    agents_.extract(name);
    transport_.Leave(name);
  } else if (worked) {
    Enqueue(agent);
  } else {
    agent.awake_ = false;
    SetAlarm(agent, agent.NextDeadline());
  }
}

void Scheduler::SetAlarm(Agent& agent, Time time) {
  const Time previous = std::exchange(agent.alarm_, time);
  if (previous == time) return;
  if (previous != kNever) {
    const auto [first, last] = alarms_.equal_range(previous);
    alarms_.erase(std::find_if(first, last, [&](auto& alarm) { return alarm.second == &agent; }));
  }
  if (time != kNever) alarms_.emplace(time, &agent);
}

}  // namespace tandem
