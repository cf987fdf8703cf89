#include "agents/platform/agent_host.h"

#include "agents/platform/codec.h"

namespace tandem {

void AgentHost::TakeTurn(Time now, std::vector<Parcel> mail) {
  started_ = true;
  for (const Parcel& parcel : mail) Receive(parcel);
  scheduler_.Run(now);
}

void AgentHost::Receive(const Parcel& parcel) {
  const wire::Envelope& envelope = parcel.envelope;
  if (envelope.has_membership()) {
    if (envelope.membership().kind() == wire::Membership::AGENT_JOINS) {
      names_.insert(envelope.from());
    } else if (scheduler_.Find(envelope.from()) == nullptr) {
      names_.erase(envelope.from());
      scheduler_.NoteDeparture(envelope.from());
    }
    return;
  }
  const bool is_from_here = scheduler_.Find(envelope.from()) != nullptr;
  if (envelope.has_crowding()) {
    if (!is_from_here) scheduler_.NoteCrowded(envelope.from(), envelope.crowding().crowded());
    return;
  }
  if (envelope.has_listing()) {
    if (is_from_here) return;  // It took effect here at once.
    return scheduler_.directory().Apply(DecodeListing(envelope));
  }
  Agent* agent = scheduler_.Find(envelope.to());
  if (agent == nullptr) return;
  if (envelope.has_message()) {
    if (envelope.from() != envelope.to())
      agent->Deliver(std::make_unique<Message>(DecodeMessage(envelope)));
    return;
  }
  if (envelope.has_presence()) return agent->Deliver(DecodePresence(envelope));
  if (envelope.has_dismissal()) return agent->Stop(Duration(envelope.dismissal().grace()));
  if (envelope.has_suspension()) return agent->SetSuspended(envelope.suspension().suspended());
  for (const Handler& handler : handlers_[agent->name()]) handler(parcel);
  agent->Wake();
}

wire::Yield AgentHost::Status() const {
  Time wake = scheduler_.next_alarm();
  if (scheduler_.busy()) {
    wake = std::min(wake, started_ ? scheduler_.now() + Scheduler::kBusyCharge : Time::zero());
  }
  wire::Yield yield;
  if (wake != kNever) yield.set_wake(wake.count());
  return yield;
}

void AgentHost::Join(const std::string& agent) {
  names_.insert(agent);
  outbox_.Post(agent, "", Encode(wire::Membership::AGENT_JOINS));
}

void AgentHost::Leave(const std::string& agent) {
  names_.erase(agent);
  outbox_.Post(agent, "", Encode(wire::Membership::AGENT_LEAVES));
}

void AgentHost::Send(const std::string& receiver, std::unique_ptr<Message> message) {
  Parcel parcel = Encode(*message);
  if (parcel.envelope.ByteSizeLong() > kLargestMessage) {
    Agent* sender = scheduler_.Find(message->sender);
    if (sender == nullptr) return;
    return sender->Deliver(std::make_unique<Message>(TooLarge(std::move(*message), receiver)));
  }
  outbox_.Post(message->sender, receiver, std::move(parcel));
  // An agent hears itself at once, as it does with no hub. The copy is for observers.
  Agent* sender = receiver == message->sender ? scheduler_.Find(receiver) : nullptr;
  if (sender != nullptr) sender->Deliver(std::move(message));
}

void AgentHost::Send(const Listing& listing) { outbox_.Post(listing.agent, "", Encode(listing)); }

void AgentHost::Send(const PresenceNotice& notice) {
  outbox_.Post(notice.from, notice.to, Encode(notice));
}

void AgentHost::SetCrowded(const std::string& agent, bool crowded) {
  Parcel parcel;
  parcel.envelope.mutable_crowding()->set_crowded(crowded);
  outbox_.Post(agent, "", std::move(parcel));
}

void AgentHost::Measure(const std::string& agent, const std::string& name, double value) {
  Parcel parcel;
  parcel.envelope.mutable_metric()->set_name(name);
  parcel.envelope.mutable_metric()->set_value(value);
  outbox_.Post(agent, "", std::move(parcel));
}

void AgentHost::Print(const std::string& agent, Channel channel, std::string_view line) {
  Parcel parcel;
  parcel.envelope.mutable_line()->set_text(std::string(line));
  parcel.envelope.mutable_line()->set_diagnostic(channel == Channel::kDiagnostic);
  outbox_.Post(agent, "", std::move(parcel));
}

void AgentHost::Dismiss(const std::string& agent, const std::string& victim, Duration grace) {
  Parcel parcel;
  parcel.envelope.mutable_dismissal()->set_grace(grace.count());
  outbox_.Post(agent, victim, std::move(parcel));
}

void AgentHost::SetSuspended(const std::string& agent, const std::string& target, bool suspended) {
  Parcel parcel;
  parcel.envelope.mutable_suspension()->set_suspended(suspended);
  outbox_.Post(agent, target, std::move(parcel));
}

void AgentHost::StopRun(const std::string& agent, int status) {
  Parcel parcel;
  parcel.envelope.mutable_stop()->set_status(status);
  outbox_.Post(agent, "", std::move(parcel));
  scheduler_.Halt();
}

}  // namespace tandem
