#include "agents/runtime/agent.h"

#include <algorithm>
#include <ranges>

#include "agents/logic/variables.h"
#include "agents/runtime/scheduler.h"

namespace tandem {

Agent::Agent(std::string name, Scheduler& scheduler)
    : name_(std::move(name)),
      scheduler_(scheduler),
      contacts_(name_, scheduler.transport(), beliefs_),
      random_(scheduler.seed(), name_) {
  beliefs_.Listen([this](const BeliefChange&) { Wake(); }).Dismiss();
}

// A task may refer to its own behaviour and to others, so all are cancelled before any is freed.
Agent::~Agent() {
  awake_ = true;
  for (const auto& behaviour : behaviours_ | std::views::reverse) behaviour->End();
  while (!behaviours_.empty()) behaviours_.pop_back();
}

Time Agent::now() const { return scheduler_.now(); }

Transport& Agent::transport() const { return scheduler_.transport(); }

bool Agent::Send(Message message) {
  const auto is_here = [this](const std::string& to) { return transport().agents().contains(to); };
  if (!std::ranges::all_of(message.receivers, is_here)) return false;
  message.sender = name_;
  for (const std::string& receiver : message.receivers) transport().Send(receiver, message);
  return true;
}

void Agent::Print(std::string_view line) const { transport().Print(name_, Channel::kOutput, line); }

void Agent::Warn(std::string_view line) const {
  transport().Print(name_, Channel::kDiagnostic, line);
}

void Agent::Stop() {
  stopping_ = true;
  Wake();
}

bool Agent::stopping() const { return stopping_ || scheduler_.halted(); }

void Agent::Wake() {
  if (!std::exchange(awake_, true)) scheduler_.Enqueue(*this);
}

void Agent::Deliver(const Message& message) {
  for (const auto& behaviour : behaviours_) {
    if (!behaviour->template_ || !behaviour->template_->Matches(message)) continue;
    Message& copy = behaviour->mailbox_.emplace_back(message);
    copy.content = Rename(message.content);
  }
  Wake();
}

void Agent::Deliver(PresenceNotice notice) {
  notices_.push_back(std::move(notice));
  Wake();
}

bool Agent::TakeTurn() {
  for (const PresenceNotice& notice : std::exchange(notices_, {})) contacts_.Receive(notice);
  ReapBehaviours();
  bool worked = !notices_.empty();
  // By index, because a behaviour may add others.
  for (std::size_t i = 0; i < behaviours_.size(); ++i) {
    Behaviour& behaviour = *behaviours_[i];
    if (!behaviour.IsReady(now())) continue;
    worked = true;
    try {
      behaviour.TakeTurn(now());
    } catch (const std::exception& error) {
      throw std::runtime_error(name_ + "'s behaviour '" + behaviour.name() +
                               "' threw: " + error.what());
    }
  }
  return worked;
}

void Agent::ReapBehaviours() {
  for (auto ended = std::ranges::find_if(behaviours_, &Behaviour::done); ended != behaviours_.end();
       ended = std::ranges::find_if(behaviours_, &Behaviour::done)) {
    const std::shared_ptr<Behaviour> behaviour = *ended;
    behaviours_.erase(ended);
    behaviour->End();
  }
}

Time Agent::NextDeadline() const {
  Time earliest = kNever;
  for (const auto& behaviour : behaviours_) {
    if (behaviour->deadline() > now()) earliest = std::min(earliest, behaviour->deadline());
  }
  return earliest;
}

std::vector<std::string> Agent::DescribeWaits() const {
  std::vector<std::string> lines;
  for (const auto& behaviour : behaviours_) {
    std::ranges::move(behaviour->DescribeWaits(), std::back_inserter(lines));
  }
  return lines;
}

}  // namespace tandem
