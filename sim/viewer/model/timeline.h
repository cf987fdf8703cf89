#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/recording/playback.h"

namespace tandem::viewer {

/// Each agent's presence and each zone's holder, over a whole run.
class Timeline {
 public:
  struct Span {
    Time from;
    Time to;            ///< `kNever` while it lasts.
    std::string label;  ///< A status, or a holder.
  };

  struct Lane {
    /// Those that overlap the time from `from` to `to`.
    [[nodiscard]] std::span<const Span> Within(Time from, Time to) const;
    /// How long it has had each label, up to `until`.
    [[nodiscard]] std::map<std::string, Duration> Totals(Time until) const;

    std::vector<Span> spans;  ///< In order. A free zone has none.
  };

  /// Reads what has been added since the last call.
  void Update(const recording::Playback& playback);

  [[nodiscard]] const std::map<std::string, Lane>& agents() const { return agents_; }
  [[nodiscard]] const std::map<std::string, Lane>& zones() const { return zones_; }
  /// Those that agents have shown, in the order of their first appearance.
  [[nodiscard]] const std::vector<std::string>& statuses() const { return statuses_; }

 private:
  std::uint64_t read_ = 0;
  std::map<std::string, Lane> agents_;
  std::map<std::string, Lane> zones_;
  std::vector<std::string> statuses_;
};

/// As in "7 of 12 sorted, 13.2 pieces a minute". Empty for a run that sorts nothing.
[[nodiscard]] std::string DescribeProgress(const Board& board, Time now);
/// How long an arm has stood still, which is what the run's report calls waiting.
[[nodiscard]] Duration WaitingTimeOf(const std::string& arm, const Board& board, Time now);

/// The step of 1, 2 or 5 times a power of ten that puts at most `count` ticks in `length`.
[[nodiscard]] Duration TickStep(Duration length, int count);

}  // namespace tandem::viewer
