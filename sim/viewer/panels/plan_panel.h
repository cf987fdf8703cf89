#pragma once

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/viewer/model/listing.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The source of the plans, with the current line and breakpoints, and the bindings there.
class PlanPanel {
 public:
  void Draw(Desk& desk);

 private:
  void DrawControls(Desk& desk) const;
  void DrawListing(Desk& desk, int line);

  std::string file_;
  std::vector<ListingRow> rows_;
  std::pair<std::uint64_t, int> listed_for_;      // The file's observation, and a row's characters.
  std::tuple<std::string, int, float> revealed_;  // The file, line and height of the last scroll.
};

}  // namespace tandem::viewer
