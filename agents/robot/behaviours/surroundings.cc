#include "agents/robot/behaviours/surroundings.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/camera_link.h"
#include "vision/clearance.h"

namespace tandem::robot {
namespace {

// A spot is free if a disc a little smaller than it is, so that walls and neighbours do not count.
constexpr double kSpotMargin = 0.003;

}  // namespace

Task<> Surroundings::Look(const Place& place, const Agent& agent) {
  const vision::Frame frame = co_await Capture(calls_, place.camera);
  Sighting sighting{agent.now()};
  if (!place.bin) {
    sighting.pieces =
        detector_->Detect(frame, {.region = AreaOf(place), .surface_z = place.p_WP.z()}).pieces;
    std::ranges::stable_sort(sighting.pieces, {}, [&](const vision::Detection& piece) {
      return (piece.p_WP - place.p_WP).head<2>().norm();
    });
  }
  const std::vector<Eigen::Vector3d> spots = SpotsOf(place);
  const auto free_spot = std::ranges::find_if(spots, [&](const Eigen::Vector3d& p_WS) {
    return vision::IsClear(frame, p_WS, place.spot / 2 - kSpotMargin);
  });
  if (free_spot != spots.end()) sighting.free_spot = *free_spot;
  sightings_.insert_or_assign(place.name, std::move(sighting));
}

}  // namespace tandem::robot
