#include "agents/robot/behaviours/surroundings.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/camera_link.h"
#include "vision/clearance.h"

namespace tandem::robot {
namespace {

// A spot is free if a disc a little smaller than it is, so that walls and neighbours do not count.
constexpr double kSpotMargin = 0.003;

// Two of the tallest pieces, one on the other.
constexpr double kTallestPile = 0.105;

// What shows of a piece from under another cannot be picked up, and its shape cannot be told.
void RejectCovered(vision::Findings& findings) {
  std::vector<vision::Detection> uncovered;
  for (const vision::Detection& piece : findings.pieces) {
    const auto covers_it = [&](const vision::Detection& other) {
      const Eigen::Vector3d offset = other.p_WP - piece.p_WP;
      return offset.z() > 0 && offset.head<2>().norm() < other.radius;
    };
    if (std::ranges::any_of(findings.pieces, covers_it)) {
      findings.rejected.push_back({piece.contour, "under another piece"});
    } else {
      uncovered.push_back(piece);
    }
  }
  findings.pieces = std::move(uncovered);
}

}  // namespace

Task<> Surroundings::Look(const Place& place, bool for_room) {
  const vision::Frame frame = co_await Capture(calls_, place.camera);
  Sighting sighting{agent_.now()};
  SightingDisplay::Look look{&place, frame.camera};
  if (!place.bin) {
    look.findings = detector_->Detect(
        frame, {.region = AreaOf(place), .surface_z = place.p_WP.z(), .max_height = kTallestPile});
    RejectCovered(look.findings);
    sighting.pieces = look.findings.pieces;
    std::ranges::stable_sort(sighting.pieces, {}, [&](const vision::Detection& piece) {
      return (piece.p_WP - place.p_WP).head<2>().norm();
    });
  }
  const std::vector<Eigen::Vector3d> spots = SpotsOf(place);
  const auto free_spot = std::ranges::find_if(spots, [&](const Eigen::Vector3d& p_WS) {
    return vision::IsClear(frame, p_WS, place.spot / 2 - kSpotMargin);
  });
  if (free_spot != spots.end()) sighting.free_spot = *free_spot;
  if (for_room) look.free_spot = sighting.free_spot;
  display_.Add(sighting.time, std::move(look));
  sightings_.insert_or_assign(place.name, std::move(sighting));
}

}  // namespace tandem::robot
