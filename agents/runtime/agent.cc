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
  message.content = Rename(message.content);  // The sender may go on to bind its own variables.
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

void Agent::Deliver(std::variant<Message, PresenceNotice> arrival) {
  inbox_.push_back(std::move(arrival));
  Wake();
}

// It stops short of a contact's second update, so that behaviours see even a fleeting status.
void Agent::ReadInbox() {
  std::set<std::string> updated;
  for (std::size_t left = inbox_.size(); left > 0; --left, inbox_.pop_front()) {
    if (const auto* notice = std::get_if<PresenceNotice>(&inbox_.front())) {
      const bool is_update = notice->kind == PresenceNotice::Kind::kUpdate;
      if (is_update && !updated.insert(notice->from).second) return;
      contacts_.Receive(*notice);
    } else {
      Distribute(std::get<Message>(inbox_.front()));
    }
  }
}

void Agent::Distribute(const Message& message) {
  if (AgentObserver* observer = scheduler_.observer_) observer->OnArrival(*this, message);
  for (const auto& behaviour : behaviours_) {
    if (!behaviour->template_ || !behaviour->template_->Matches(message)) continue;
    Message& copy = behaviour->mailbox_.emplace_back(message);
    copy.content = Rename(message.content);
  }
}

bool Agent::TakeTurn() {
  ReadInbox();
  ReapBehaviours();
  bool worked = !inbox_.empty();
  // NOLINTNEXTLINE(modernize-loop-convert): a behaviour may add others, which moves them all.
  for (std::size_t i = 0, count = behaviours_.size(); i < count; ++i) {
    Behaviour& behaviour = *behaviours_[i];
    if (!behaviour.IsReady(now())) continue;
    worked = true;
    if (AgentObserver* observer = scheduler_.observer_) observer->BeforeTurn(behaviour);
    try {
      behaviour.TakeTurn(now());
    } catch (const std::exception& error) {
      throw std::runtime_error(name_ + "'s behaviour '" + behaviour.name() +
                               "' threw: " + error.what());
    }
    if (AgentObserver* observer = scheduler_.observer_) observer->AfterTurn(behaviour);
  }
  return worked;
}

// One at a time, because ending one may add or kill others.
void Agent::ReapBehaviours() {
  while (true) {
    const auto ended = std::ranges::find_if(behaviours_, &Behaviour::done);
    if (ended == behaviours_.end()) return;
    const std::shared_ptr<Behaviour> behaviour = std::move(*ended);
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

}  // namespace tandem
