#pragma once

#include <functional>
#include <string>
#include <vector>

#include "agents/runtime/agent.h"

// The side of FIPA's protocols that begins them. A behaviour awaits one of these, and an agent may
// have any number under way. Ending the behaviour cancels the conversation.
//
// `opening` needs only its receivers and its content. A receiver that is absent or dies counts as
// having sent a `failure`, for which `IsUndelivered` is true.
namespace tandem::fipa {

/// How a conversation has ended.
struct Answers {
  /// The last word of each that gave one, in the order that they came: `inform`, `refuse`,
  /// `failure` or `not_understood`.
  std::vector<Message> replies;
  /// Those that had not finished when time ran out. Each is sent a `cancel`.
  std::vector<std::string> silent;
  /// In a contract net: what those said that made no bid.
  std::vector<Message> declined;
};

/// Asks each receiver to achieve the content, and waits for their last words. An `agree` is none.
/// @param patience For all of them to finish.
Task<Answers> Request(Agent& agent, Message opening, Duration patience = kForever);

/// The same for a question: `query_if` for a ground content, and `query_ref` for any other.
Task<Answers> Query(Agent& agent, Message opening, Duration patience = kForever);

/// Gives `on_news` each `agree` and `inform`, until every receiver has refused or failed.
/// @param patience For each one's first word.
Task<Answers> Subscribe(Agent& agent, Message opening, std::function<void(const Message&)> on_news,
                        Duration patience = kForever);

/// Is given every proposal, of which there is at least one, and names the agents that win.
using Jury = std::function<std::vector<std::string>(const std::vector<Message>& proposals)>;

/// The one whose bid is least in the order of terms, and of equals the first by name.
[[nodiscard]] std::vector<std::string> LeastBid(const std::vector<Message>& proposals);

/// Takes bids until all have answered or `bidding` has passed, and accepts or rejects each.
/// Gives the answers of the winners alone, so none if nobody won.
/// @param patience For the winners to finish.
Task<Answers> ContractNet(Agent& agent, Message opening, Duration bidding, Jury jury = LeastBid,
                          Duration patience = kForever);

}  // namespace tandem::fipa
