#include "agents/fipa/secretary.h"

#include <algorithm>

#include "agents/fipa/protocols.h"
#include "agents/runtime/scheduler.h"

namespace tandem::fipa {
namespace {

bool IsAmong(const Message& message, std::initializer_list<std::string_view> performatives) {
  return std::ranges::count(performatives, message.performative.name()) > 0;
}

bool IsOpening(const Message& message) {
  const auto is_opened = [&](const Protocol& each) {
    return each.IsOpenedBy(message.performative);
  };
  return std::ranges::any_of(kProtocols, is_opened);
}

bool IsSequel(const Message& message) {
  return IsAmong(message, {"cancel", "accept_proposal", "reject_proposal"});
}

Message OpeningBefore(Message sequel) {
  const auto* protocol = std::ranges::find(kProtocols, sequel.protocol, &Protocol::name);
  sequel.performative = Symbol(protocol != kProtocols.end() ? protocol->opening : "");
  return sequel;
}

}  // namespace

Secretary::Secretary(Agent& agent)
    : Behaviour(agent, "its conversations"), prefix_("talk-" + agent.name() + '-') {
  AcceptAlone(Template([this](const Message& message) { return Wants(message); }));
}

Secretary& Secretary::Of(Agent& agent) {
  for (const auto& behaviour : agent.behaviours()) {
    if (auto* secretary = dynamic_cast<Secretary*>(behaviour.get())) return *secretary;
  }
  return *agent.Add<Secretary>();
}

void Secretary::Declare(Ontology ontology) {
  std::erase_if(ontologies_, [&](const Ontology& old) { return old.name() == ontology.name(); });
  ontologies_.push_back(std::move(ontology));
}

void Secretary::Label(Message& message) const {
  const Ontology* ontology = FindOntology(message);
  if (ontology == nullptr) return;
  message.ontology = ontology->name();
  if (message.language.empty()) message.language = ontology->language();
}

// The time is in the id, so that an agent which is restarted uses none again.
Subscription Secretary::Begin(Message& opening, Reader reader) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(agent().now());
  opening.conversation_id = prefix_ + std::to_string(now.count()) + '-' + std::to_string(++begun_);
  opening.reply_with = opening.conversation_id;
  const auto entry = own_.emplace(opening.conversation_id, std::move(reader)).first;
  return Subscription([this, entry] { own_.erase(entry); });
}

Subscription Secretary::Follow(const Message& opening, Reader reader) {
  const auto entry =
      others_.emplace(std::pair(opening.sender, opening.conversation_id), std::move(reader));
  return Subscription([this, entry] { others_.erase(entry); });
}

Subscription Secretary::AwaitOpenings(Template wanted, Reader reader) {
  return responders_.Add({std::move(wanted), std::move(reader)});
}

Subscription Secretary::MindDepartures(const Message& opening,
                                       std::function<bool(const std::string&)> is_party) {
  return agent().scheduler().ListenForDepartures(
      [this, opening, is_party = std::move(is_party)](const std::string& gone) {
        if (!is_party(gone)) return;
        agent().Deliver(std::make_unique<Message>(Undelivered(opening, gone, "gone")));
      });
}

Task<> Secretary::Run() {
  while (true) {
    const std::optional<Message> message = co_await Receive();
    Sort(*message);
  }
}

bool Secretary::Wants(const Message& message) const {
  if (IsAnswer(message) || FindReader(message) != nullptr || Misfit(message)) return true;
  // A sequel may come while its opening is still in the mailbox, or when all is over.
  return IsSequel(message) && FindReader(OpeningBefore(message)) != nullptr;
}

void Secretary::Sort(const Message& message) {
  const Reader* reader = FindReader(message);
  if (reader == nullptr && (IsAnswer(message) || IsSequel(message))) {
    // Its conversation is over. A bidder still waits for a verdict.
    const Term over = Literal("too_late");
    if (IsAmong(message, {"propose"})) agent().Send(message.Reply("reject_proposal", over));
    if (IsAmong(message, {"accept_proposal", "cancel"}))
      agent().Send(message.Reply("failure", over));
  } else if (const std::optional<std::string> fault = Misfit(message)) {
    const Term reason = Literal("unrecognised-value", Term::String(*fault));
    agent().Send(message.Reply("not_understood", reason));
    if (reader == nullptr || !IsAnswer(message)) return;
    Message failure = message;
    failure.performative = "failure"_sym;
    failure.content = reason;
    (*reader)(failure);
  } else if (reader != nullptr) {
    (*reader)(message);
  }
}

// An agent may be on both sides of a conversation.
bool Secretary::IsAnswer(const Message& message) const {
  // After the prefix come a time and a count, and no more of a longer name.
  const std::string_view id = message.conversation_id;
  return id.starts_with(prefix_) && std::ranges::count(id.substr(prefix_.size()), '-') == 1 &&
         !IsOpening(message) && !IsSequel(message);
}

const Secretary::Reader* Secretary::FindReader(const Message& message) const {
  if (IsAnswer(message)) {
    const auto found = own_.find(message.conversation_id);
    return found != own_.end() ? &found->second : nullptr;
  }
  if (IsSequel(message) || IsAmong(message, {"failure", "not_understood"})) {
    const auto found = others_.find({message.sender, message.conversation_id});
    return found != others_.end() ? &found->second : nullptr;
  }
  for (const auto& [wanted, reader] : responders_) {
    if (IsOpening(message) && wanted.Matches(message)) return &reader;
  }
  return nullptr;
}

const Ontology* Secretary::FindOntology(const Message& message) const {
  const auto found = std::ranges::find_if(ontologies_, [&](const Ontology& ontology) {
    return message.ontology.empty() ? ontology.Covers(message.content)
                                    : ontology.name() == message.ontology;
  });
  return found != ontologies_.end() ? &*found : nullptr;
}

// Reasons, and bids that are mere figures, belong to no ontology.
std::optional<std::string> Secretary::Misfit(const Message& message) const {
  const Ontology* ontology = FindOntology(message);
  if (ontology == nullptr || IsSequel(message) ||
      IsAmong(message, {"agree", "refuse", "failure", "not_understood"}) ||
      (IsAmong(message, {"propose"}) && message.content.is_number())) {
    return std::nullopt;
  }
  return message.content ? ontology->Misfit(message.content) : "it has no content";
}

}  // namespace tandem::fipa
