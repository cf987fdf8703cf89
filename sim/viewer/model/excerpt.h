#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// Whether every word of `filter` is somewhere in `text`, in any case.
[[nodiscard]] bool Matches(std::string_view filter, std::string_view text);

/// What a filter is matched against.
[[nodiscard]] std::string SearchText(const Observed<observed::Message>& message);
[[nodiscard]] std::string SearchText(const Observed<observed::Presence>& presence);
[[nodiscard]] std::string SearchText(const Observed<observed::Event>& event);
[[nodiscard]] std::string SearchText(const Observed<observed::Failure>& failure);
[[nodiscard]] std::string SearchText(const Observed<observed::Line>& line);
[[nodiscard]] std::string SearchText(const Observed<observed::Answer>& answer);

/// Whether it is a goal, or some plan is written for it. Most changes of belief are neither.
[[nodiscard]] bool ConcernsPlans(const observed::Event& event);

/// The latest observations of one topic that pass a filter, up to the instant that is shown.
template <class Payload>
class Excerpt {
 public:
  static constexpr std::size_t kMostRows = 500;
  static constexpr std::size_t kMostSearched = 20'000;

  using Test = bool (*)(const Payload&);

  /// @param wanted Null for all.
  explicit Excerpt(Test wanted = nullptr) : wanted_(wanted) {}

  /// The oldest first. They last until the next call, which reads only what is new to it.
  /// @param subject None for all.
  const std::vector<Observed<Payload>>& Read(const Session& session,
                                             const std::optional<std::string>& subject,
                                             const std::string& filter = "") {
    if (subject != subject_ || filter != filter_ || session.position() < until_) {
      std::tie(subject_, filter_, until_) = std::tuple(subject, filter, 0);
      rows_.clear();
    }
    if (session.position() > until_) Extend(session);
    return rows_;
  }

 private:
  // From the newest back, and only until it has enough.
  void Extend(const Session& session) {
    recording::Playback::Query page{.topic = TopicOf<Payload>(),
                                    .subject = subject_,
                                    .after = std::exchange(until_, session.position()),
                                    .until = session.position(),
                                    .limit = kMostRows};
    std::vector<Observed<Payload>> fresh;
    for (std::size_t searched = 0; searched < kMostSearched && fresh.size() < kMostRows;
         searched += kMostRows) {
      const std::vector<Observation> news = session.playback().History(page);
      for (const Observation& each : std::views::reverse(news)) {
        if (Observed<Payload> row(each); Passes(row)) fresh.push_back(std::move(row));
      }
      if (news.size() < kMostRows) break;
      page.until = news.front().number() - 1;
    }
    std::move(fresh.rbegin(), fresh.rend(), std::back_inserter(rows_));
    rows_.erase(rows_.begin(), rows_.end() - std::min(rows_.size(), kMostRows));
  }

  [[nodiscard]] bool Passes(const Observed<Payload>& row) const {
    return !row.ended && (wanted_ == nullptr || wanted_(row.payload)) &&
           (filter_.empty() || Matches(filter_, SearchText(row)));
  }

  Test wanted_;
  std::optional<std::string> subject_;
  std::string filter_;
  std::uint64_t until_ = 0;
  std::vector<Observed<Payload>> rows_;
};

}  // namespace tandem::viewer
