#include "agents/robot/devices/tally.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "agents/robot/cell/layout.h"

namespace tandem::robot {

Tally::Tally(const WorldSetup& setup, std::deque<ArmService>& arms) {
  std::ranges::copy_if(setup.cell.places, std::back_inserter(bins_),
                       [](const Place& place) { return place.bin.has_value(); });
  for (const Drive& drive : setup.drives) {
    if (drive.emulated || drive.virtual_pieces) continue;
    std::ranges::find(arms, drive.arm, &ArmService::name)
        ->set_on_parting(std::bind_front(&Tally::Note, this, drive.arm));
  }
}

void Tally::Note(const std::string& arm, const Parting& parting) {
  if (!parting.released) {
    ++dropped_;
    return;
  }
  const auto bin = std::ranges::find_if(
      bins_, [&](const Place& place) { return AreaOf(place).contains(parting.p_WT.head<2>()); });
  if (bin == bins_.end()) return;
  const auto is_for_it = [&](const Place& place) { return place.bin->shape == parting.shape; };
  const bool rightly_rejected =
      bin->bin->shape == vision::kUnknownShape && std::ranges::none_of(bins_, is_for_it);
  ++(is_for_it(*bin) || rightly_rejected ? sorted_ : missorted_);
  deliveries_.push_back({arm, parting.shape, bin->name});
}

std::string Tally::Report() const {
  using Json = nlohmann::ordered_json;
  Json report = {{"sorted", sorted_},
                 {"missorted", missorted_},
                 {"dropped", dropped_},
                 {"deliveries", Json::array()}};
  for (const auto& [arm, shape, bin] : deliveries_) {
    report["deliveries"].push_back({{"arm", arm}, {"shape", shape}, {"bin", bin}});
  }
  return report.dump();
}

}  // namespace tandem::robot
