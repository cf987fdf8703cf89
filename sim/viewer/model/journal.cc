#include "sim/viewer/model/journal.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tandem::viewer {
namespace {

constexpr std::size_t kShortestPage = 4096;
// What an observation takes in memory beyond its text, roughly.
constexpr std::size_t kOverheadBytes = 280;

std::size_t BytesOf(const Observation& observation) {
  return kOverheadBytes + observation.key().size() + observation.payload().size();
}

bool Answers(const Observation& observation, const Archive::Query& query) {
  return observation.number() > query.after && observation.number() <= query.until &&
         (!query.subject || observation.subject() == *query.subject) &&
         (!query.key || observation.key() == *query.key);
}

auto EssenceOf(const Observation& state) {
  return std::tuple(state.topic(), state.subject(), state.key(), state.payload());
}

}  // namespace

void Journal::Append(Observation observation) {
  // Pages grow with the board, so that their openings never take most of the room.
  if (pages_.empty() || pages_.back().observations.size() >=
                            std::max(kShortestPage, 4 * pages_.back().opening.size())) {
    const std::int64_t latest = TimeOf(last_).count();
    observation.set_time(std::max(observation.time(), latest));
    TurnPage();
  } else {
    observation.set_time(std::max(observation.time(), pages_.back().observations.back().time()));
  }
  observation.set_number(++last_);
  present_.Apply(observation);

  Page& page = pages_.back();
  page.bytes += BytesOf(observation);
  bytes_ += BytesOf(observation);
  page.indices_by_topic[observation.topic()].push_back(page.observations.size());
  page.observations.push_back(std::move(observation));
}

void Journal::TurnPage() {
  while (pages_.size() > 1 && bytes_ > most_bytes_) {
    bytes_ -= pages_.front().bytes;
    pages_.pop_front();
  }
  Page& page = pages_.emplace_back(Page{.before = last_, .opening = present_});
  for (const Observation* state : present_.States()) page.bytes += BytesOf(*state);
  bytes_ += page.bytes;
}

void Journal::Append(const observed::Bulletin& bulletin) {
  if (bulletin.whole()) return Replace(bulletin);
  for (const Observation& observation : bulletin.observations()) Append(observation);
}

// Only the difference is written, or every belief would seem to have changed just now.
void Journal::Replace(const observed::Bulletin& whole) {
  std::set<decltype(EssenceOf({}))> known;
  for (const Observation* state : present_.States()) known.insert(EssenceOf(*state));
  Board told;
  for (const Observation& state : whole.observations()) {
    told.Apply(state);
    if (!known.contains(EssenceOf(state))) Append(state);
  }
  std::vector<Observation> endings;
  for (const Observation* state : present_.States()) {
    if (!told.Has(*state)) endings.push_back(*state);
  }
  for (Observation& ending : endings) {
    ending.set_span(Observation::END);
    ending.set_time(whole.status().time());
    ending.clear_payload();
    Append(std::move(ending));
  }
}

const Journal::Page& Journal::PageOf(std::uint64_t number) const {
  const auto later = std::ranges::lower_bound(pages_, number, {}, &Page::before);
  return later == pages_.begin() ? *later : *std::prev(later);
}

Time Journal::TimeOf(std::uint64_t number) const {
  if (last_ == 0) return {};
  number = std::clamp(number, forgotten() + 1, last_);
  const Page& page = PageOf(number);
  return Time(page.observations[number - page.before - 1].time());
}

std::uint64_t Journal::NumberAt(Time time) const {
  const auto later = std::ranges::upper_bound(
      pages_, time.count(), {}, [](const Page& page) { return page.observations.front().time(); });
  if (later == pages_.begin()) return forgotten();
  const Page& page = *std::prev(later);
  const auto after =
      std::ranges::upper_bound(page.observations, time.count(), {}, &Observation::time);
  return page.before + (after - page.observations.begin());
}

const Board& Journal::Seek(std::uint64_t number) {
  if (number >= last_) return present_;
  number = std::max(number, forgotten());
  const Page& page = PageOf(number);
  if (past_number_ < page.before || past_number_ > number) {
    past_ = page.opening;
    past_number_ = page.before;
  }
  for (; past_number_ < number; ++past_number_) {
    past_.Apply(page.observations[past_number_ - page.before]);
  }
  return past_;
}

std::vector<Observation> Journal::History(const Query& query) const {
  std::vector<Observation> found;
  for (auto page = pages_.rbegin(); page != pages_.rend() && found.size() < query.limit; ++page) {
    if (page->before + page->observations.size() <= query.after) break;
    const auto indices = page->indices_by_topic.find(query.topic);
    if (page->before >= query.until || indices == page->indices_by_topic.end()) continue;
    for (auto index = indices->second.rbegin();
         index != indices->second.rend() && found.size() < query.limit; ++index) {
      if (Answers(page->observations[*index], query)) found.push_back(page->observations[*index]);
    }
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace tandem::viewer
