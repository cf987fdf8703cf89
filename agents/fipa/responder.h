#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/runtime/agent.h"

// The side of FIPA's protocols that answers.
namespace tandem::fipa {

/// One conversation that another agent has begun. It is a behaviour, which a `cancel` kills. If it
/// ends with no last word, the initiator is sent a `failure`.
class Enquiry final : public Behaviour {
 public:
  /// The responder's part in it. The conversation ends when this does.
  using Serve = std::function<Task<>(Enquiry&)>;

  /// How long a proposal waits for its verdict, after the end of the bidding.
  static constexpr Duration kLongestVerdict = std::chrono::minutes(1);

  /// A `Responder` makes one for each opening.
  Enquiry(Agent& agent, Message opening, Serve serve);

  /// The message that began it.
  [[nodiscard]] const Message& opening() const { return opening_; }

  /// Says that a last word will follow.
  void Agree() { Say("agree", opening_.content); }
  /// For a call for proposals. Says whether the bid was accepted; if not, the conversation is over.
  Task<bool> Propose(Term bid);
  /// A last word, but in a subscription.
  void Inform(Term content);
  // Last words. Whatever is said after one is not sent.
  void Refuse(Term reason) { Conclude("refuse", std::move(reason)); }
  void Fail(Term reason) { Conclude("failure", std::move(reason)); }
  void SayNotUnderstood(Term reason) { Conclude("not_understood", std::move(reason)); }

 private:
  Task<> Run() override { return serve_(*this); }
  void OnEnd() override;
  void Hear(const Message& message);
  void Say(std::string_view performative, Term content);
  void Conclude(std::string_view performative, Term content);

  Message opening_;
  Message answered_;  // What its next word is in reply to.
  Serve serve_;
  bool accepted_ = false;
  bool concluded_ = false;
  Subscription reading_;
  Subscription mourning_;
};

/// Serves every `request`, `query_if`, `query_ref`, `subscribe` and `cfp` that `wanted` matches,
/// each in an `Enquiry` of its own, so many at once. Killing it kills them.
class Responder final : public Behaviour {
 public:
  /// With this many under way, any more are refused.
  static constexpr std::size_t kMostAtOnce = 1000;

  /// Where several of an agent's match an opening, the one that was added first serves it.
  Responder(Agent& agent, std::string name, Template wanted, Enquiry::Serve serve);

 private:
  Task<> Run() override;
  void OnEnd() override;
  void Open(const Message& opening);

  Enquiry::Serve serve_;
  std::vector<std::shared_ptr<Enquiry>> enquiries_;
  Subscription reading_;
};

}  // namespace tandem::fipa
