#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "sim/viewer/model/belief_list.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The chosen agent's beliefs, and who wrote one of them.
class BeliefPanel {
 public:
  void Draw(Desk& desk);

 private:
  void DrawChosen(Desk& desk) const;

  std::string filter_;
  std::vector<BeliefRow> rows_;
  // The agent, filter, position and time that `rows_` follow from.
  std::tuple<std::string, std::string, std::uint64_t, Time> listed_for_;
  BeliefRow chosen_{};
};

}  // namespace tandem::viewer
