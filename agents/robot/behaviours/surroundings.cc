#include "agents/robot/behaviours/surroundings.h"

#include <algorithm>

#include "agents/robot/behaviours/appraisal.h"
#include "agents/robot/behaviours/grasp.h"
#include "agents/robot/cell/layout.h"
#include "arms/hand.h"
#include "vision/clearance.h"
#include "vision/surface.h"

namespace tandem::robot {
namespace {

// A spot is free if a disc a little smaller than it is, so that walls and neighbours do not count.
constexpr double kSpotMargin = 0.003;

// The outline of a piece that stands against a taller one may be cut short. It is seen whole once
// that one has gone.
void DeferTheOvershadowed(std::vector<vision::Detection>& pieces) {
  const std::vector<vision::Detection> all = pieces;
  std::erase_if(pieces, [&](const vision::Detection& piece) {
    return std::ranges::any_of(all, [&](const vision::Detection& other) {
      const Eigen::Vector3d offset = other.p_WP - piece.p_WP;
      return offset.z() > 0 && offset.head<2>().norm() < other.radius + piece.radius + kSpotMargin;
    });
  });
}

// Those that will still be in the place when the tool gets there, the first to leave it first.
void KeepThoseThatCanBeCaught(const Place& place, double speed,
                              std::vector<vision::Detection>& pieces) {
  std::erase_if(pieces, [&](const vision::Detection& piece) {
    return !AreaOf(place).contains(piece.p_WP.head<2>() + kTimeToCatch / speed * place.v_W);
  });
  std::ranges::stable_sort(pieces, {}, [&](const vision::Detection& piece) {
    return -place.v_W.dot(piece.p_WP.head<2>());
  });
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

Surroundings::Surroundings(Agent& agent, Eyes& eyes, const Cell& cell, Recogniser& recogniser,
                           Publisher& publisher)
    : agent_(agent),
      eyes_(eyes),
      cell_(cell),
      tool_(cell.arms.at(0).tool),
      recogniser_(recogniser),
      display_(publisher, agent.name()) {}

Task<bool> Surroundings::Look(const Place& place, bool for_room) {
  const std::optional<vision::Frame> taken = co_await eyes_.Capture(place.camera);
  if (!taken) co_return false;
  const vision::Frame& frame = *taken;
  Sighting sighting{.time = agent_.now(),
                    .has_depth = !frame.depth.empty(),
                    .p_WC = frame.camera.X_WC.translation(),
                    .described_z = place.p_WP.z(),
                    .surface_z = vision::MeasureSurface(frame, AreaOf(place), place.p_WP.z()),
                    .v_W = place.v_W};
  SightingDisplay::Look look{&place, frame.camera};
  if (!place.bin) look.findings = co_await FindPieces(frame, place, sighting);
  sighting.free_spot = FindFreeSpot(frame, place, sighting.surface_z, tool_);

  if (for_room && sighting.free_spot) look.free_spot = sighting.free_spot->p_WS;
  display_.Add(sighting.time, std::move(look));
  if (IsReal(place, cell_))
    display_.ShowPieces(place, sighting, frame.colour, recogniser_.shapes());
  last_.insert_or_assign(place.name, sighting);
  Remember(place, std::move(sighting));
  co_return true;
}

Task<vision::Findings> Surroundings::FindPieces(const vision::Frame& frame, const Place& place,
                                                Sighting& sighting) {
  const Eigen::AlignedBox2d area = AreaOf(place);
  const double beyond =
      tool_.kind == arms::Tool::Kind::kHand ? arms::hand::kReach + place.spot / 2 : 0;
  const Eigen::AlignedBox2d region(area.min().array() - beyond, area.max().array() + beyond);
  vision::Search search{
      .region = region, .surface_z = sighting.surface_z, .max_height = kTallestPile};
  const bool can_part_pairs = sighting.has_depth && tool_.kind == arms::Tool::Kind::kSuction;
  if (can_part_pairs) search.max_radius = std::max(search.max_radius, place.spot);
  vision::Findings findings = co_await recogniser_.Detect(frame, search);
  RejectCovered(findings);

  std::ranges::partition_copy(
      findings.pieces, back_inserter(sighting.pieces), back_inserter(sighting.around),
      [&](const vision::Detection& piece) { return area.contains(piece.p_WP.head<2>()); });
  if (can_part_pairs) DeferTheOvershadowed(sighting.pieces);
  for (vision::Detection& piece : sighting.pieces) {
    if (can_part_pairs)
      DoubtIfCrowded(piece, frame, sighting.surface_z, place.spot, agent_.random());
    sighting.maybe_toppled |=
        sighting.has_depth && MayBeToppled(piece, frame.camera, sighting.surface_z);
  }
  if (place.moves()) {
    KeepThoseThatCanBeCaught(place, cell_.arms.at(0).speed, sighting.pieces);
    co_return findings;
  }
  sighting.cluttered =
      sighting.has_depth && sighting.pieces.empty() && IsOccupied(frame, area, sighting.surface_z);
  std::ranges::stable_sort(sighting.pieces, {}, [&](const vision::Detection& piece) {
    return (piece.p_WP - place.p_WP).head<2>().norm();
  });
  co_return findings;
}

void Surroundings::Forget(const Place& place) {
  sightings_.erase(place.name);
  display_.HidePieces(place);
}

}  // namespace tandem::robot
