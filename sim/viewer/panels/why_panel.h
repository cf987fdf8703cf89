#pragma once

#include <cstdint>
#include <string>

#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The chosen agent's latest events or failures, with the reasons for one of them.
class WhyPanel {
 public:
  void Draw(Desk& desk);

 private:
  template <class Payload>
  void DrawListAndReasons(const std::vector<Observed<Payload>>& rows, Desk& desk);

  std::string filter_;
  bool shows_all_ = false;
  Excerpt<observed::Event> events_{ConcernsPlans};
  Excerpt<observed::Event> all_events_;
  Excerpt<observed::Failure> failures_;
  std::uint64_t chosen_ = 0;  // While this is not in the list, the newest is explained.
};

}  // namespace tandem::viewer
