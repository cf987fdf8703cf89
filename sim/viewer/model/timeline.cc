#include "sim/viewer/model/timeline.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/robot/cell/scene.pb.h"

namespace tandem::viewer {
namespace {

// An empty label leaves a gap.
void Relabel(Timeline::Lane& lane, Time time, const std::string& label) {
  std::vector<Timeline::Span>& spans = lane.spans;
  if (!spans.empty() && spans.back().to == kNever) {
    if (spans.back().label == label) return;
    spans.back().to = time = std::max(time, spans.back().from);
    if (spans.back().from == time) spans.pop_back();
  }
  if (!label.empty()) spans.push_back({time, kNever, label});
}

}  // namespace

std::span<const Timeline::Span> Timeline::Lane::Within(Time from, Time to) const {
  const auto first = std::ranges::upper_bound(spans, from, {}, &Span::to);
  return {first, std::ranges::upper_bound(first, spans.end(), to, {}, &Span::from)};
}

std::map<std::string, Duration> Timeline::Lane::Totals(Time until) const {
  std::map<std::string, Duration> totals;
  for (const Span& span : Within(Time::zero(), until)) {
    totals[span.label] += std::min(span.to, until) - span.from;
  }
  return totals;
}

void Timeline::Update(const recording::Playback& playback) {
  const std::uint64_t last = playback.last();
  const std::uint64_t after = std::exchange(read_, last);
  if (after == last) return;

  for (const Observation& news :
       playback.History({.topic = TopicOf<observed::Claim>(), .after = after, .until = last})) {
    const Observed<observed::Claim> claim(news);
    Relabel(zones_[claim.subject], claim.time, claim->holder());
  }
  for (const Observation& news :
       playback.History({.topic = TopicOf<observed::Presence>(), .after = after, .until = last})) {
    const Observed<observed::Presence> presence(news);
    if (zones_.contains(presence.subject)) continue;
    const std::string status = presence->available() ? presence->status() : "";
    Relabel(agents_[presence.subject], presence.time, status);
    if (!status.empty() && std::ranges::count(statuses_, status) == 0) statuses_.push_back(status);
  }
}

std::string DescribeProgress(const Board& board, Time now) {
  const auto found = board.Find<observed::Score>();
  if (!found || (*found)->to_sort() == 0) return "";
  const observed::Score& score = found->payload;
  std::string text =
      fmt::format("{} of {} sorted, {:.1f} pieces a minute", score.sorted(), score.to_sort(),
                  score.sorted() == 0 ? 0 : 60 * score.sorted() / ToSeconds(now));
  for (const auto& [count, fault] : {std::pair(score.missorted(), "missorted"),
                                     {score.lost(), "lost"},
                                     {score.excused(), "excused"},
                                     {score.collisions(), "collisions"},
                                     {score.zone_violations(), "zone violations"}}) {
    if (count > 0) text += fmt::format(", {}: {}", fault, count);
  }
  return text;
}

Duration WaitingTimeOf(const std::string& arm, const Board& board, Time now) {
  const auto pose = board.Find<observed::ArmPose>(arm);
  return FromSeconds(ToSeconds(now) - (pose ? (*pose)->moving_seconds() : 0));
}

Duration TickStep(Duration length, int count) {
  for (Duration power = std::chrono::milliseconds(1);; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (length / (factor * power) < std::max(count, 1)) return factor * power;
    }
  }
}

}  // namespace tandem::viewer
