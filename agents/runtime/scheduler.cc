#include "agents/runtime/scheduler.h"

namespace tandem {

Scheduler::Scheduler(Transport& transport, std::uint64_t seed)
    : transport_(transport), seed_(seed) {}

Scheduler::~Scheduler() {
  while (!agents_.empty()) Remove(agents_.begin()->second);
}

// It is taken out before it ends, because ending may send to the others.
void Scheduler::Remove(Agent& agent) {
  management_.Forget(agent.name());
  by_name_.erase(agent.name());
  last_found_ = nullptr;
  agents_.extract(agent.name());
}

Agent& Scheduler::Spawn(const std::string& name) { return Admit(name, /*is_member=*/true); }

Agent& Scheduler::SpawnService(const std::string& name) { return Admit(name, /*is_member=*/false); }

Agent& Scheduler::Admit(const std::string& name, bool is_member) {
  if (transport_.agents().contains(name) || Find(name) != nullptr) {
    throw std::invalid_argument("there is already an agent called " + name);
  }
  Agent& agent = agents_.try_emplace(name, name, *this).first->second;
  by_name_[agent.name()] = &agent;
  agent.is_member_ = is_member;
  if (is_member) transport_.Join(name);
  if (observer_ != nullptr) observer_->OnSpawn(agent);
  return agent;
}

std::string Scheduler::FreeName(const std::string& wanted) const {
  std::string name = wanted;
  for (int number = 1; transport_.agents().contains(name) || Find(name) != nullptr; ++number) {
    name = wanted + '_' + std::to_string(number);
  }
  return name;
}

Agent* Scheduler::Find(const std::string& name) const {
  if (last_found_ != nullptr && last_found_->name() == name) return last_found_;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : last_found_ = found->second;
}

void Scheduler::NoteCrowded(const std::string& agent, bool crowded) {
  if (crowded) {
    crowded_.insert(agent);
  } else if (crowded_.erase(agent) > 0) {
    for (auto& [name, sender] : agents_) sender.Wake();
  }
}

void Scheduler::NoteDeparture(const std::string& agent) {
  NoteCrowded(agent, false);
  directory_.Apply({agent});
  for (const auto& mourner : mourners_) mourner(agent);
}

void Scheduler::Run(Time now) {
  now_ = now;
  directory_.Expire(now);
  while (next_alarm() <= now) {
    Agent& due = *alarms_.begin()->second;
    SetAlarm(due, kNever);
    due.Wake();
  }
  for (int i = 0; i < kTurnsPerRun && busy(); ++i) {
    turn_.clear();
    turn_.swap(ready_);
    for (Agent* agent : turn_) {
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
    agent.ReturnUnread();
    SetAlarm(agent, kNever);
    Remove(agent);
    NoteCrowded(name, false);
    directory_.Apply({name});
    transport_.Leave(name);
  } else if (worked) {
    Enqueue(agent);
  } else {
    agent.awake_ = false;
    SetAlarm(agent, agent.NextDeadline());
  }
}

void Scheduler::SetAlarm(Agent& agent, Time time) {
  if (agent.alarm_ && (*agent.alarm_)->first == time) return;
  if (agent.alarm_) alarms_.erase(*std::exchange(agent.alarm_, {}));
  if (time != kNever) agent.alarm_ = alarms_.emplace(time, &agent);
}

}  // namespace tandem
