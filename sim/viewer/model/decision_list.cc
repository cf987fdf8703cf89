#include "sim/viewer/model/decision_list.h"

#include <algorithm>

#include "agents/observation/wording.h"
#include "sim/viewer/model/text.h"

namespace tandem::viewer {
namespace {

using observed::Attempt;
using Outcome = DecisionList::Outcome;

DecisionList::Row RowOf(const Observed<observed::Event>& event) {
  DecisionList::Row row{
      event.number, event.time, event->trigger(), "no plan", Outcome::kNoRelevantPlan,
      event.payload};
  for (const Attempt& attempt : event->attempts()) {
    if (attempt.verdict() == Attempt::CHOSEN) {
      row.summary = Describe(attempt.site());
      row.outcome = Outcome::kPlanChosen;
      break;
    }
    if (attempt.verdict() == Attempt::CONTEXT_FALSE) {
      row.summary = "no context holds";
      row.outcome = Outcome::kNoApplicablePlan;
    }
  }
  return row;
}

bool IsIgnored(const DecisionList::Row& row) {
  const bool is_goal = row.title.size() > 1 && (row.title[1] == '!' || row.title[1] == '?');
  return row.outcome == Outcome::kNoRelevantPlan && !is_goal;
}

}  // namespace

void DecisionList::Update(const Session& session, const std::string& agent,
                          const std::string& filter, bool ignored) {
  const bool new_events = events_.Update(session, agent);
  const bool new_failures = failures_.Update(session, agent);
  if (!new_events && !new_failures && filter == filter_ && ignored == ignored_) return;
  filter_ = filter;
  ignored_ = ignored;

  rows_.clear();
  for (const Observed<observed::Event>& event : events_.items()) rows_.push_back(RowOf(event));
  for (const Observed<observed::Failure>& failure : failures_.items()) {
    if (failure.ended) continue;
    rows_.push_back({failure.number, Time(failure->time()), failure->goal(),
                     "failed: " + failure->error(), Outcome::kFailure, failure.payload});
  }
  std::erase_if(rows_, [&](const Row& row) {
    return (!ignored && IsIgnored(row)) || !Matches(row.title + ' ' + row.summary, filter);
  });
  std::ranges::sort(rows_, std::greater(),
                    [](const Row& row) { return std::pair(row.time, row.number); });
}

}  // namespace tandem::viewer
