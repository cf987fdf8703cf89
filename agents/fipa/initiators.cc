#include "agents/fipa/initiators.h"

#include <algorithm>
#include <deque>

#include "agents/fipa/protocols.h"
#include "agents/fipa/secretary.h"

namespace tandem::fipa {
namespace {

// One conversation with any number of parties. Whoever is still in it when it ends is told so.
class Initiative {
 public:
  Initiative(Agent& agent, Message opening, Duration patience)
      : agent_(agent), opening_(std::move(opening)), deadline_(After(agent.now(), patience)) {
    Secretary& secretary = Secretary::Of(agent);
    secretary.Label(opening_);
    opening_.sender = agent.name();
    if (deadline_ != kNever) opening_.reply_by = deadline_;
    reading_ = secretary.Begin(opening_, [this](const Message& reply) { mail_.push_back(reply); });
    mourning_ = secretary.MindDepartures(
        opening_, [this](const std::string& gone) { return farewells_.contains(gone); });
    for (const std::string& party : opening_.receivers) {
      Message own = opening_;
      own.receivers = {party};
      if (farewells_.contains(party)) continue;
      if (!agent.Send(own)) mail_.push_back(Undelivered(opening_, party, "gone"));
      own.performative = "cancel"_sym;
      own.reply_by.reset();
      farewells_[party] = std::move(own);
    }
  }
  // The others hear of an agent's leaving anyway, and may well finish what they have begun for it.
  ~Initiative() {
    if (agent_.stopping()) return;
    for (const auto& [party, farewell] : farewells_) agent_.Send(farewell);
  }
  Initiative(const Initiative&) = delete;
  Initiative& operator=(const Initiative&) = delete;

  [[nodiscard]] const Term& content() const { return opening_.content; }
  [[nodiscard]] std::size_t size() const { return farewells_.size(); }
  [[nodiscard]] std::vector<std::string> parties() const {
    std::vector<std::string> names;
    for (const auto& [party, farewell] : farewells_) names.push_back(party);
    return names;
  }

  void set_patience(Duration patience) { deadline_ = After(agent_.now(), patience); }
  /// Sets what `party` is sent if the conversation is cut short.
  void SetFarewell(const std::string& party, Message farewell) {
    farewells_[party] = std::move(farewell);
  }
  void Excuse(const std::string& party) { farewells_.erase(party); }
  void Dismiss(const std::string& party) { agent_.Send(farewells_.extract(party).mapped()); }

  /// The next word of any party. Nothing once time has run out.
  /// @param is_owed Whether a run that stalls meanwhile may be waiting for it.
  Task<std::optional<Message>> Next(bool is_owed = true) {
    while (!farewells_.empty()) {
      const std::string& first = farewells_.begin()->first;
      const std::string subject = Abbreviate(content(), 200);
      const WaitReason reason = is_owed ? WaitReason(first + " to answer " + subject,
                                                     WaitReason::Kind::kAgent, Term::Atom(first))
                                        : WaitReason("news of " + subject);
      const Duration left = std::max(TimeLeft(agent_.now(), deadline_), Duration::zero());
      const bool has_mail = co_await Until(reason, [this] { return !mail_.empty(); }, left);
      if (!has_mail) break;
      Message word = std::move(mail_.front());
      mail_.pop_front();
      if (farewells_.contains(word.sender)) co_return word;
      if (word.performative == "propose"_sym) {
        agent_.Send(word.Reply("reject_proposal", Literal("too_late")));
      }
    }
    co_return std::nullopt;
  }

  /// Waits for each party's last word.
  Task<Answers> Conclude() {
    Answers answers;
    while (true) {
      std::optional<Message> word = co_await Next();
      if (!word) break;
      if (word->performative == "agree"_sym) continue;
      Excuse(word->sender);
      answers.replies.push_back(std::move(*word));
    }
    answers.silent = parties();
    co_return answers;
  }

 private:
  Agent& agent_;
  Message opening_;
  Time deadline_;
  std::deque<Message> mail_;
  std::map<std::string, Message> farewells_;  // For each party that is still in it.
  Subscription reading_;
  Subscription mourning_;
};

Message Opening(Message message, const Protocol& protocol) {
  const bool is_ground = message.content.is_ground();
  message.performative = Symbol(is_ground ? protocol.ground_opening : protocol.opening);
  message.protocol = protocol.name;
  return message;
}

Task<Answers> AskAll(Agent& agent, Message opening, Duration patience) {
  Initiative initiative(agent, std::move(opening), patience);
  co_return co_await initiative.Conclude();
}

Task<std::vector<Message>> TakeBids(Initiative& initiative, std::vector<Message>& declined) {
  std::map<std::string, Message> bids;
  while (bids.size() < initiative.size()) {
    const std::optional<Message> word = co_await initiative.Next();
    if (!word) break;
    if (word->performative == "propose"_sym) {
      bids.insert_or_assign(word->sender, *word);
      initiative.SetFarewell(word->sender, word->Reply("reject_proposal", initiative.content()));
    } else {
      declined.push_back(*word);
      bids.erase(word->sender);
      initiative.Excuse(word->sender);
    }
  }
  std::vector<Message> proposals;
  for (const std::string& party : initiative.parties()) {
    bids.contains(party) ? proposals.push_back(bids.at(party)) : initiative.Excuse(party);
  }
  co_return proposals;
}

}  // namespace

Task<Answers> Request(Agent& agent, Message opening, Duration patience) {
  return AskAll(agent, Opening(std::move(opening), kRequest), patience);
}

Task<Answers> Query(Agent& agent, Message opening, Duration patience) {
  return AskAll(agent, Opening(std::move(opening), kQuery), patience);
}

Task<Answers> Subscribe(Agent& agent, Message opening, std::function<void(const Message&)> on_news,
                        Duration patience) {
  Initiative initiative(agent, Opening(std::move(opening), kSubscribe), patience);
  std::vector<std::string> unheard = initiative.parties();
  Answers answers;
  while (initiative.size() > 0) {
    std::optional<Message> word = co_await initiative.Next(!unheard.empty());
    if (!word) {
      for (const std::string& party : unheard) initiative.Dismiss(party);
      answers.silent = std::exchange(unheard, {});
      initiative.set_patience(kForever);
      continue;
    }
    std::erase(unheard, word->sender);
    if (word->performative == "agree"_sym || word->performative == "inform"_sym) {
      on_news(*word);
    } else {
      initiative.Excuse(word->sender);
      answers.replies.push_back(std::move(*word));
    }
  }
  co_return answers;
}

std::vector<std::string> LeastBid(const std::vector<Message>& proposals) {
  return {std::ranges::min_element(proposals, std::less(), &Message::content)->sender};
}

Task<Answers> ContractNet(Agent& agent, Message opening, Duration bidding, Jury jury,
                          Duration patience) {
  Initiative initiative(agent, Opening(std::move(opening), kContractNet), bidding);
  std::vector<Message> declined;
  const std::vector<Message> proposals = co_await TakeBids(initiative, declined);
  std::vector<std::string> winners;
  if (!proposals.empty()) winners = jury(proposals);
  for (const Message& proposal : proposals) {
    if (std::ranges::count(winners, proposal.sender) == 0) {
      initiative.Dismiss(proposal.sender);
      continue;
    }
    agent.Send(proposal.Reply("accept_proposal", initiative.content()));
    initiative.SetFarewell(proposal.sender, proposal.Reply("cancel", initiative.content()));
  }
  initiative.set_patience(patience);
  Answers answers = co_await initiative.Conclude();
  answers.declined = std::move(declined);
  co_return answers;
}

}  // namespace tandem::fipa
