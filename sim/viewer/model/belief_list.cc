#include "sim/viewer/model/belief_list.h"

#include <map>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/viewer/model/excerpt.h"

namespace tandem::viewer {
namespace {

using observed::Belief;
using Change = BeliefRow::Change;

constexpr std::size_t kMostRemovals = 200;
constexpr std::size_t kMostWritings = 20;

BeliefRow RowOf(const Observed<Belief>& belief, Change change) {
  return {belief.key, belief->text().empty() ? belief.key : belief->text(),
          fmt::format("{}", fmt::join(belief->sources(), ", ")), change};
}

}  // namespace

std::vector<BeliefRow> ListBeliefs(const Session& session, const std::string& agent,
                                   const std::string& filter) {
  // What was there from the start has not changed.
  const Time stale = std::max(session.start(), session.now() - kFreshFor);
  std::map<std::string, BeliefRow> rows;
  for (const auto& belief : session.board().Of<Belief>(agent)) {
    rows.emplace(belief.key, RowOf(belief, belief.time > stale ? Change::kWritten : Change::kNone));
  }
  const recording::Playback& playback = session.playback();
  for (const Observation& news : playback.History({.topic = TopicOf<Belief>(),
                                                   .subject = agent,
                                                   .after = playback.NumberAt(stale),
                                                   .until = session.position(),
                                                   .limit = kMostRemovals})) {
    if (news.span() == Observation::END)
      rows.emplace(news.key(), RowOf(Observed<Belief>(news), Change::kRemoved));
  }

  std::vector<BeliefRow> shown;
  for (auto& [key, row] : rows) {
    if (filter.empty() || Matches(filter, row.text + ' ' + row.sources))
      shown.push_back(std::move(row));
  }
  return shown;
}

std::vector<Writing> WritingsOf(const Session& session, const std::string& agent,
                                const std::string& key) {
  const std::vector<Observation> history = session.playback().History({.topic = TopicOf<Belief>(),
                                                                       .subject = agent,
                                                                       .key = key,
                                                                       .until = session.position(),
                                                                       .limit = kMostWritings});
  std::vector<Writing> writings;
  for (const Observation& observation : std::views::reverse(history)) {
    const Observed<Belief> belief(observation);
    const std::string verb = belief.ended ? "removed" : "written";
    writings.push_back({belief.number, belief.time,
                        belief->writer().empty() ? verb : verb + " by " + belief->writer(),
                        belief->site()});
  }
  return writings;
}

}  // namespace tandem::viewer
