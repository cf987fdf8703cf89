#include "sim/viewer/model/sequence_chart.h"

#include <algorithm>

#include "agents/observation/wording.h"

namespace tandem::viewer {
namespace {

constexpr std::size_t kSmallSociety = 8;

}  // namespace

SequenceChart Chart(std::span<const Observed<observed::Message>> messages,
                    std::span<const Observed<observed::Presence>> presence,
                    const std::vector<std::string>& agents) {
  SequenceChart chart;
  if (agents.size() <= kSmallSociety) chart.lifelines = agents;
  const auto lifeline_of = [&lifelines = chart.lifelines](const std::string& name) {
    const std::size_t index = std::ranges::find(lifelines, name) - lifelines.begin();
    if (index == lifelines.size()) lifelines.push_back(name);
    return index;
  };

  for (const auto& message : messages) {
    chart.rows.push_back({message.number, message.time, lifeline_of(message->sender()),
                          lifeline_of(message->receiver()),
                          message->performative() + ' ' + message->content()});
  }
  for (const auto& change : presence) {
    chart.rows.push_back({change.number, change.time, lifeline_of(change.subject), std::nullopt,
                          Describe(change.payload)});
  }
  std::ranges::sort(chart.rows, {}, &SequenceChart::Row::number);
  return chart;
}

}  // namespace tandem::viewer
