#include "agents/robot/behaviours/surroundings.h"

#include <algorithm>

#include "agents/robot/behaviours/grasp.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/camera_link.h"
#include "arms/hand.h"
#include "vision/clearance.h"
#include "vision/surface.h"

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

std::optional<FreeSpot> FindFreeSpot(const vision::Frame& frame, const Place& place,
                                     double surface_z, const arms::Tool& tool) {
  const auto is_bare = [&](const Eigen::Vector3d& p_WS, double radius) {
    return vision::IsClear(frame, {p_WS.x(), p_WS.y(), surface_z}, radius);
  };
  for (const Eigen::Vector3d& p_WS : SpotsOf(place, tool)) {
    if (!is_bare(p_WS, place.spot / 2 - kSpotMargin)) continue;
    if (tool.kind != arms::Tool::Kind::kHand) return FreeSpot{p_WS};
    if (const auto across = FindRoomToOpen(p_WS, WallsOf(place), is_bare)) {
      return FreeSpot{p_WS, across};
    }
  }
  return std::nullopt;
}

}  // namespace

Surroundings::Surroundings(const Agent& agent, CallClient& calls, const Cell& cell,
                           std::unique_ptr<vision::Detector> detector, Publisher& publisher)
    : agent_(agent),
      calls_(calls),
      cell_(cell),
      tool_(cell.arms.at(0).tool),
      detector_(std::move(detector)),
      display_(publisher, agent.name()) {}

Task<> Surroundings::Look(const Place& place, bool for_room) {
  const vision::Frame frame = co_await Capture(calls_, place.camera);
  Sighting sighting{.time = agent_.now(),
                    .has_depth = !frame.depth.empty(),
                    .p_WC = frame.camera.X_WC.translation(),
                    .described_z = place.p_WP.z(),
                    .surface_z = vision::MeasureSurface(frame, AreaOf(place), place.p_WP.z())};
  SightingDisplay::Look look{&place, frame.camera};
  if (!place.bin) look.findings = FindPieces(frame, place, sighting);
  sighting.free_spot = FindFreeSpot(frame, place, sighting.surface_z, tool_);

  if (for_room && sighting.free_spot) look.free_spot = sighting.free_spot->p_WS;
  display_.Add(sighting.time, std::move(look));
  if (IsReal(place, cell_)) display_.ShowPieces(place, sighting, frame.colour);
  sightings_.insert_or_assign(place.name, std::move(sighting));
}

vision::Findings Surroundings::FindPieces(const vision::Frame& frame, const Place& place,
                                          Sighting& sighting) const {
  const Eigen::AlignedBox2d area = AreaOf(place);
  const double beyond =
      tool_.kind == arms::Tool::Kind::kHand ? arms::hand::kReach + place.spot / 2 : 0;
  const Eigen::AlignedBox2d region(area.min().array() - beyond, area.max().array() + beyond);
  vision::Findings findings = detector_->Detect(
      frame, {.region = region, .surface_z = sighting.surface_z, .max_height = kTallestPile});
  RejectCovered(findings);

  std::ranges::partition_copy(
      findings.pieces, back_inserter(sighting.pieces), back_inserter(sighting.around),
      [&](const vision::Detection& piece) { return area.contains(piece.p_WP.head<2>()); });
  std::ranges::stable_sort(sighting.pieces, {}, [&](const vision::Detection& piece) {
    return (piece.p_WP - place.p_WP).head<2>().norm();
  });
  return findings;
}

void Surroundings::Forget(const Place& place) {
  sightings_.erase(place.name);
  display_.HidePieces(place);
}

}  // namespace tandem::robot
