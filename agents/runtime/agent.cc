#include "agents/runtime/agent.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "agents/logic/variables.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/scheduler.h"

namespace tandem {

Agent::Agent(std::string name, Scheduler& scheduler)
    : name_(std::move(name)),
      scheduler_(scheduler),
      now_(&scheduler.now_),
      halted_(&scheduler.halted_),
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

Transport& Agent::transport() const { return scheduler_.transport(); }

bool Agent::Send(std::unique_ptr<Message>&& message) {
  const auto is_here = [this](const std::string& to) {
    const Agent* neighbour = scheduler_.Find(to);
    return neighbour != nullptr ? neighbour->is_member_ : transport().agents().contains(to);
  };
  const std::vector<std::string>& receivers = message->receivers;
  if (!std::ranges::all_of(receivers, is_here)) return SendToManagement(message);
  if (receivers.empty()) return true;

  message->sender = name_;
  // The sender may go on to bind its own variables, and to change its own collections.
  message->content = Detach(message->content);
  for (const std::string& receiver : std::span(receivers).first(receivers.size() - 1)) {
    auto copy = std::make_unique<Message>(*message);
    copy->content = Detach(message->content);
    transport().Send(receiver, std::move(copy));
  }
  transport().Send(receivers.back(), std::move(message));
  return true;
}

Task<bool> Agent::SendInTurn(Message message) {
  co_await Until("its receiver to read its mail", [&] { return !MustWaitToSend(message); });
  co_return Send(std::move(message));
}

bool Agent::MustWaitToSend(const Message& message) const {
  const auto is_crowded = [this](const std::string& to) {
    return scheduler_.crowded_.contains(to);
  };
  return !scheduler_.crowded_.empty() && std::ranges::any_of(message.receivers, is_crowded);
}

// `df` and `ams` are no agents, unless a program has called its own so.
bool Agent::SendToManagement(std::unique_ptr<Message>& message) {
  Message rest = *message;
  std::erase_if(rest.receivers, [this](const std::string& to) {
    return Management::Serves(to) && !transport().agents().contains(to);
  });
  if (rest.receivers == message->receivers || !Send(rest)) return false;
  message->sender = name_;
  message->content = Detach(message->content);
  for (const std::string& to : message->receivers) {
    if (!transport().agents().contains(to)) scheduler_.management().Answer(*this, to, *message);
  }
  return true;
}

void Agent::Register(Description description) {
  // The end of a lease is an alarm, and one in the past would set the clock back.
  description.lease_end = std::max(description.lease_end, now());
  List(std::move(description));
}

void Agent::Deregister() { List(std::nullopt); }

void Agent::SetSuspended(bool suspended) {
  if (std::exchange(suspended_, suspended) == suspended) return;
  List(scheduler_.directory().Find(name_).description);
  Wake();
}

void Agent::List(std::optional<Description> description) {
  const Listing listing{name_, std::move(description), suspended_};
  scheduler_.directory().Apply(listing);
  transport().Send(listing);
}

void Agent::Print(std::string_view line) const { transport().Print(name_, Channel::kOutput, line); }

void Agent::Warn(std::string_view line) const {
  transport().Print(name_, Channel::kDiagnostic, line);
}

void Agent::Stop(Duration grace) {
  if (grace > Duration::zero()) {
    SetSuspended(false);  // The time is for it to put its affairs in order.
    Add<Timeout>("its dismissal", grace, [](Behaviour& self) -> Task<> {
      self.agent().Stop();
      co_return;
    });
    return;
  }
  stopping_ = true;
  Wake();
}

void Agent::Rise() {
  awake_ = true;
  scheduler_.Enqueue(*this);
}

void Agent::Deliver(std::unique_ptr<Message> message) {
  if (unread_ + inbox_.size() >= kCrowd && !MakeRoomFor(*message)) return;
  inbox_.PushBack(std::move(message));
  Wake();
}

// What comes back is always taken, and is bounded by what was sent.
bool Agent::MakeRoomFor(const Message& message) {
  SetCrowded(true);
  if (unread_ + inbox_.size() < kMostUnread || IsUndelivered(message)) return true;
  Return(message, "mailbox_full");
  return false;
}

void Agent::SetCrowded(bool crowded) {
  if (std::exchange(crowded_, crowded) == crowded) return;
  scheduler_.NoteCrowded(name_, crowded);
  transport().SetCrowded(name_, crowded);
}

void Agent::Return(const Message& message, std::string_view reason) {
  if (IsUndelivered(message) || message.sender == name_) return;
  transport().Send(message.sender, std::make_unique<Message>(Undelivered(message, name_, reason)));
}

// A message that several behaviours accept may have been read by one of them.
void Agent::ReturnUnread() {
  const auto count_readers = [this](const Message& message) {
    return std::ranges::count_if(behaviours_,
                                 [&](const auto& each) { return each->Accepts(message); });
  };
  for (const auto& behaviour : behaviours_) {
    while (behaviour->has_mail()) {
      const std::unique_ptr<Message> message = behaviour->TakeMail();
      if (behaviour->accepts_alone_ || count_readers(*message) == 1) Return(*message, "gone");
    }
  }
  while (!inbox_.empty()) {
    if (const auto item = inbox_.Take(); item.index() == 0) Return(*std::get<0>(item), "gone");
  }
}

void Agent::Deliver(PresenceNotice notice) {
  inbox_.PushBack(std::make_unique<PresenceNotice>(std::move(notice)));
  Wake();
}

// It stops short of a contact's second update, so that behaviours see even a fleeting status.
void Agent::ReadInbox() {
  std::vector<std::string> updated;
  for (std::size_t left = inbox_.size(); left > 0; --left) {
    if (inbox_[0].index() == 0) {
      Distribute(std::get<0>(inbox_.Take()));
      continue;
    }
    const PresenceNotice& notice = *std::get<1>(inbox_[0]);
    if (notice.kind == PresenceNotice::Kind::kUpdate) {
      if (std::ranges::count(updated, notice.from) > 0) return;
      updated.push_back(notice.from);
    }
    contacts_.Receive(*std::get<1>(inbox_.Take()));
  }
}

// The first behaviour that accepts it gets the message itself, and each other gets a copy.
void Agent::Distribute(std::unique_ptr<Message> message) {
  if (AgentObserver* observer = scheduler_.observer_) observer->OnArrival(*this, *message);
  const Message& original = *message;
  for (const auto& behaviour : behaviours_) {
    if (behaviour->AcceptsAlone(original)) return behaviour->mailbox_.PushBack(std::move(message));
  }
  for (const auto& behaviour : behaviours_) {
    if (!behaviour->Accepts(original)) continue;
    if (!message) {
      message = std::make_unique<Message>(original);
      message->content = Detach(original.content);
    }
    behaviour->mailbox_.PushBack(std::exchange(message, nullptr));
  }
}

bool Agent::TakeTurn() {
  if (suspended_) return false;
  if (!inbox_.empty()) ReadInbox();
  if (std::exchange(has_ended_behaviours_, false)) ReapBehaviours();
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
    has_ended_behaviours_ |= behaviour.done();
    if (AgentObserver* observer = scheduler_.observer_) observer->AfterTurn(behaviour);
  }
  unread_ = 0;
  for (const auto& behaviour : behaviours_) unread_ = std::max(unread_, behaviour->mailbox_.size());
  if (crowded_ && unread_ + inbox_.size() <= kCrowd / 2) SetCrowded(false);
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
  if (suspended_) return kNever;
  Time earliest = kNever;
  for (const auto& behaviour : behaviours_) {
    if (behaviour->deadline() > now()) earliest = std::min(earliest, behaviour->deadline());
  }
  return earliest;
}

}  // namespace tandem
