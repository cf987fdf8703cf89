#include "agents/fipa/responder.h"

#include "agents/fipa/secretary.h"

namespace tandem::fipa {

Enquiry::Enquiry(Agent& agent, Message opening, Serve serve)
    : Behaviour(agent, "the " + opening.performative.name() + " from " + opening.sender),
      opening_(std::move(opening)),
      answered_(opening_),
      serve_(std::move(serve)) {
  Secretary& secretary = Secretary::Of(agent);
  reading_ = secretary.Follow(opening_, std::bind_front(&Enquiry::Hear, this));
  mourning_ = secretary.MindDepartures(
      opening_, [this](const std::string& gone) { return gone == opening_.sender; });
}

Task<bool> Enquiry::Propose(Term bid) {
  Say("propose", std::move(bid));
  const Time close = std::max(opening_.reply_by.value_or(Time()), agent().now());
  const WaitReason reason(opening_.sender + " to judge its bid", WaitReason::Kind::kAgent,
                          Term::Atom(opening_.sender));
  co_await Until(
      reason, [this] { return accepted_ || concluded_; },
      TimeLeft(agent().now(), After(close, kLongestVerdict)));
  concluded_ = concluded_ || !accepted_;
  co_return accepted_;
}

void Enquiry::Inform(Term content) {
  Say("inform", std::move(content));
  concluded_ = concluded_ || opening_.performative != "subscribe"_sym;
}

// Work that is under way is finished even for an initiator that has gone, since it may be a motion.
void Enquiry::Hear(const Message& message) {
  if (concluded_) return;
  if (message.performative == "accept_proposal"_sym) {
    answered_ = message;
    accepted_ = true;
    return;
  }
  const bool is_cancelled = message.performative == "cancel"_sym;
  if (is_cancelled) agent().Send(message.Reply("inform", Literal("done", "cancel")));
  concluded_ = true;
  if (is_cancelled || opening_.performative == "subscribe"_sym) Kill();
}

void Enquiry::Say(std::string_view performative, Term content) {
  if (concluded_) return;
  Message word = answered_.Reply(performative, std::move(content));
  if (word.performative == "propose"_sym) word.reply_with = "bid-" + agent().name();
  agent().Send(std::move(word));
}

void Enquiry::Conclude(std::string_view performative, Term content) {
  Say(performative, std::move(content));
  concluded_ = true;
}

void Enquiry::OnEnd() {
  Fail(Literal("abandoned"));
  reading_ = {};
  mourning_ = {};
}

Responder::Responder(Agent& agent, std::string name, Template wanted, Enquiry::Serve serve)
    : Behaviour(agent, std::move(name)),
      serve_(std::move(serve)),
      reading_(Secretary::Of(agent).AwaitOpenings(std::move(wanted),
                                                  std::bind_front(&Responder::Open, this))) {}

Task<> Responder::Run() { co_await Doze("a conversation to begin"); }

void Responder::Open(const Message& opening) {
  std::erase_if(enquiries_, std::mem_fn(&Enquiry::done));
  if (is_active() && enquiries_.size() < kMostAtOnce) {
    enquiries_.push_back(agent().Add<Enquiry>(opening, serve_));
  } else {
    agent().Send(opening.Reply("refuse", Literal("busy")));
  }
}

void Responder::OnEnd() {
  reading_ = {};
  for (const auto& enquiry : enquiries_) enquiry->Kill();
}

}  // namespace tandem::fipa
