#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "agents/platform/parcel.h"
#include "agents/runtime/time.h"

namespace tandem {

/// One direction of a link, in simulated time. It may be slow or cut, but it keeps its parcels in
/// order and loses none.
class DelayLine {
 public:
  /// What is pushed before `until` takes `delay` to arrive.
  void Slow(Time until, Duration delay) {
    slow_until_ = std::max(slow_until_, until);
    delay_ = delay;
  }
  /// Nothing arrives before `until`.
  void Cut(Time until) { cut_until_ = std::max(cut_until_, until); }

  void Push(Time now, Parcel parcel) {
    under_way_.push_back({now < slow_until_ ? now + delay_ : now, std::move(parcel)});
  }
  [[nodiscard]] std::size_t size() const { return under_way_.size(); }
  [[nodiscard]] Time next_arrival() const {
    return under_way_.empty() ? kNever : std::max(under_way_.front().due, cut_until_);
  }
  /// What has arrived by `now`. With `kNever`, all that it has.
  [[nodiscard]] std::vector<Parcel> Take(Time now) {
    std::vector<Parcel> arrived;
    for (; !under_way_.empty() && next_arrival() <= now; under_way_.pop_front()) {
      arrived.push_back(std::move(under_way_.front().parcel));
    }
    return arrived;
  }

 private:
  struct Item {
    Time due;
    Parcel parcel;
  };

  std::deque<Item> under_way_;
  Time slow_until_{};
  Duration delay_{};
  Time cut_until_{};
};

}  // namespace tandem
