#pragma once

#include <deque>
#include <optional>
#include <string>

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// The latest observations of one topic, up to the instant on show. Playing forward reads only what
/// is new.
template <class Payload>
class Recent {
 public:
  explicit Recent(std::size_t limit)
      : query_{.topic = TopicOf<Payload>(), .until = 0, .limit = limit} {}

  /// Returns whether the items may have changed.
  bool Update(const Session& session, const std::optional<std::string>& subject = std::nullopt,
              const std::optional<std::string>& key = std::nullopt) {
    const bool afresh =
        subject != query_.subject || key != query_.key || session.position() < query_.until;
    if (!afresh && session.position() == query_.until) return false;
    if (afresh) items_.clear();
    query_.subject = subject;
    query_.key = key;
    query_.after = afresh ? 0 : query_.until;
    query_.until = session.position();
    const std::vector<Observation> news = session.archive().History(query_);
    for (const Observation& observation : news) items_.emplace_back(observation);
    while (items_.size() > query_.limit) items_.pop_front();
    return afresh || !news.empty();
  }

  /// The oldest first.
  [[nodiscard]] const std::deque<Observed<Payload>>& items() const { return items_; }
  /// Whether there may be older ones.
  [[nodiscard]] bool full() const { return items_.size() == query_.limit; }

 private:
  Archive::Query query_;
  std::deque<Observed<Payload>> items_;
};

}  // namespace tandem::viewer
