#include "agents/robot/behaviours/scout.h"

#include <algorithm>

#include "agents/robot/behaviours/appraisal.h"
#include "agents/robot/behaviours/errand.h"
#include "agents/robot/cell/layout.h"
#include "vision/clearance.h"
#include "vision/projection.h"
#include "vision/surface.h"

namespace tandem::robot {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

// A piece that is this near the edge of a place may be taken there for one outside it.
constexpr double kDoubtOfAnEdge = 0.003;
constexpr float kRiseOfWalls = 0.015F;

Sighting SightingAt(const vision::Frame& frame, const Vector2d& p_WQ, const Table& table) {
  const Vector2d half = Vector2d::Constant(0.08);
  return {.has_depth = true,
          .p_WC = frame.camera.X_WC.translation(),
          .described_z = table.p_WT.z(),
          .surface_z = vision::MeasureSurface(frame, {p_WQ - half, p_WQ + half}, table.p_WT.z())};
}

// A piece as tall as the wall that it stands against would make one face with it.
vision::Frame WithWallsRaised(vision::Frame frame, const Cell& cell) {
  constexpr double kSkin = 0.0005;
  frame.depth = frame.depth.clone();
  for (const Place& place : cell.places) {
    for (const arms::Obstacle& wall : WallsOf(place)) {
      Eigen::AlignedBox3d top(wall.box.min().array() - kSkin, wall.box.max().array() + kSkin);
      top.min().z() = wall.box.max().z() - kSkin;
      const cv::Rect window = vision::WindowOn(frame.camera, top);
      for (int v = window.y; v < window.br().y; ++v) {
        for (int u = window.x; u < window.br().x; ++u) {
          float& depth = frame.depth(v, u);
          if (top.contains(vision::PointAtDepth(frame.camera, {u, v}, depth)))
            depth -= kRiseOfWalls;
        }
      }
    }
  }
  return frame;
}

// The detector would take the void beyond a table's edge for a hole in a piece that stands there.
void ExtendTable(const Table& table, const Cell& cell, vision::Frame& frame) {
  const Eigen::Isometry3d X_CW = frame.camera.X_WC.inverse();
  for (int v = 0; v < frame.depth.rows; ++v) {
    for (int u = 0; u < frame.depth.cols; ++u) {
      if (frame.depth(v, u) > 0) continue;
      const Vector3d p_WQ = vision::PointAtHeight(frame.camera, {u, v}, table.p_WT.z());
      const auto has_it = [&](const Table& any) { return AreaOf(any).contains(p_WQ.head<2>()); };
      if (std::ranges::none_of(cell.tables, has_it))
        frame.depth(v, u) = static_cast<float>((X_CW * p_WQ).z());
    }
  }
}

// What is on a belt is on its way, and a small obstacle would pass for a piece.
bool IsNearAFixture(const Vector2d& p_WQ, double distance, const Cell& cell) {
  const auto is_belt_there = [&](const Table& table) {
    return table.kind == Table::Kind::kConveyor && Grown(AreaOf(table), distance).contains(p_WQ);
  };
  const auto stands_there = [&](const Obstacle& obstacle) {
    const Vector2d offset = (p_WQ - obstacle.p_WO.head<2>()).cwiseAbs();
    return (offset - obstacle.size.head<2>() / 2).maxCoeff() < distance;
  };
  return std::ranges::any_of(cell.tables, is_belt_there) ||
         std::ranges::any_of(cell.obstacles, stands_there);
}

// In a frame whose walls have been raised.
bool IsPartOfAWall(const Vector3d& p_WQ, const Cell& cell) {
  constexpr double kDoubt = 0.002;
  return std::ranges::any_of(cell.places, [&](const Place& place) {
    return place.bin && AreaOf(place).exteriorDistance(p_WQ.head<2>()) < 4 * kWallThickness &&
           std::abs(p_WQ.z() - place.p_WP.z() - place.bin->wall_height - kRiseOfWalls) < kDoubt;
  });
}

}  // namespace

Scout::Scout(Agent& agent, Eyes& eyes, Manipulator& manipulator, const Cell& cell,
             Recogniser& recogniser)
    : agent_(agent),
      eyes_(eyes),
      manipulator_(manipulator),
      cell_(cell),
      arm_(cell.arms.at(0)),
      recogniser_(recogniser),
      reach_(manipulator.reach()) {
  if (!cell.places.empty()) spot_ = cell.places.front().spot;
}

Task<Scout::Result> Scout::FindStray() {
  Haul haul;
  Outcome outcome = co_await manipulator_.Park();
  if (outcome) outcome = co_await Scan(haul);
  for (const Eigen::VectorXd& q : FindVantages()) {
    if (!outcome || !haul.plain.empty()) break;
    outcome = co_await manipulator_.MoveTo(q);
    if (outcome) outcome = co_await Scan(haul);
    if (outcome) outcome = co_await manipulator_.Park();
  }
  if (!outcome) co_return outcome.failure();
  // At random, so that one which the tool cannot hold does not keep it from the others.
  const std::vector<Sighting>& found = haul.plain.empty() ? haul.unclear : haul.plain;
  Sighting sighting;
  if (!found.empty()) sighting = found[agent_.random().Index(found.size())];
  sighting.time = agent_.now();
  co_return sighting;
}

// The furthest that the arm may swing each way from its parking place, with no claim.
std::vector<Eigen::VectorXd> Scout::FindVantages() const {
  std::vector<Eigen::VectorXd> vantages;
  for (const double side : {1, -1}) {
    for (const double swing : {1.1, 0.8, 0.5}) {
      Eigen::VectorXd q = arm_.q_park;
      q[0] += side * swing;
      if (const Reach::Passage zones = reach_.ToPosture(q); !zones || !zones->empty()) continue;
      vantages.push_back(std::move(q));
      break;
    }
  }
  return vantages;
}

Task<Outcome> Scout::Scan(Haul& haul) {
  for (const Camera& camera : cell_.cameras) {
    std::vector<const Table*> in_view;
    for (const Table& table : cell_.tables) {
      const Eigen::AlignedBox2d area = AreaOf(table).intersection(bounds_);
      const Eigen::AlignedBox3d top(Vector3d(area.min().x(), area.min().y(), table.p_WT.z()),
                                    Vector3d(area.max().x(), area.max().y(), table.p_WT.z()));
      if (table.kind == Table::Kind::kTable && !area.isEmpty() &&
          !vision::WindowOn(camera.model, top).empty())
        in_view.push_back(&table);
    }
    if (camera.mount || in_view.empty()) continue;
    const std::optional<vision::Frame> frame = co_await eyes_.Capture(camera.name);
    if (!frame) co_return BadFrame(camera.name);
    if (frame->depth.empty()) continue;
    vision::Frame prepared = WithWallsRaised(*frame, cell_);
    ExtendTable(*in_view.front(), cell_, prepared);
    for (const Table* table : in_view) co_await Sift(prepared, *table, haul);
  }
  co_return true;
}

Task<> Scout::Sift(const vision::Frame& frame, const Table& table, Haul& haul) {
  const vision::Search search{.region = AreaOf(table).intersection(bounds_),
                              .surface_z = table.p_WT.z(),
                              .max_height = kTallestPile,
                              .max_radius = spot_};
  vision::Findings findings = co_await recogniser_.Detect(frame, search);
  RejectCovered(findings);
  for (const vision::Rejection& thing : findings.rejected) {
    if (thing.reason != vision::kPartlyHidden || IsPartOfAWall(thing.p_WP, cell_)) continue;
    findings.pieces.push_back(
        {.shape = kUnclearShape, .p_WP = thing.p_WP, .radius = spot_ / 2, .colour = "unknown"});
  }
  for (vision::Detection& piece : findings.pieces) {
    if (IsNearAPlace(piece.p_WP.head<2>(), -kDoubtOfAnEdge) ||
        IsNearAFixture(piece.p_WP.head<2>(), 0, cell_))
      continue;
    Sighting sighting = SightingAt(frame, piece.p_WP.head<2>(), table);
    if (piece.radius < spot_ / 2 && MayBeToppled(piece, frame.camera, sighting.surface_z)) continue;
    DoubtIfCrowded(piece, frame, sighting.surface_z, spot_, agent_.random());
    const Reach::Passage zones = reach_.To(piece.p_WP);
    if (!zones) continue;
    sighting.pieces = {piece};
    sighting.zones = *zones;
    (piece.shape == kUnclearShape ? haul.unclear : haul.plain).push_back(std::move(sighting));
  }
}

Task<Scout::Result> Scout::FindRoom() {
  if (Outcome parked = co_await manipulator_.Park(); !parked) co_return parked.failure();
  for (const Camera& camera : cell_.cameras) {
    if (camera.mount) continue;
    const std::optional<vision::Frame> frame = co_await eyes_.Capture(camera.name);
    if (!frame) co_return BadFrame(camera.name);
    if (std::optional<Sighting> sighting = FindRoomIn(*frame)) co_return *std::move(sighting);
  }
  co_return Sighting();
}

std::optional<Sighting> Scout::FindRoomIn(const vision::Frame& frame) const {
  constexpr int kSpotsEachWay = 4;
  const Vector2d p_WK = reach_.guard().arm().X_WT(arm_.q_park).translation().head<2>();
  std::vector<Vector2d> spots;
  for (int i = -kSpotsEachWay; i <= kSpotsEachWay; ++i) {
    for (int j = -kSpotsEachWay; j <= kSpotsEachWay; ++j) {
      spots.emplace_back(p_WK + spot_ * Vector2d(i, j));
    }
  }
  std::ranges::stable_sort(spots, {}, [&](const Vector2d& p_WS) { return (p_WS - p_WK).norm(); });
  for (const Vector2d& p_WQ : spots) {
    const auto table = std::ranges::find_if(
        cell_.tables, [&](const Table& each) { return AreaOf(each).contains(p_WQ); });
    if (table == cell_.tables.end() || IsNearAPlace(p_WQ, spot_) ||
        IsNearAFixture(p_WQ, spot_, cell_) || frame.depth.empty())
      continue;
    Sighting sighting = SightingAt(frame, p_WQ, *table);
    if (!vision::IsClear(frame, {p_WQ.x(), p_WQ.y(), sighting.surface_z}, 0.8 * spot_)) continue;
    const Vector3d p_WS(p_WQ.x(), p_WQ.y(), table->p_WT.z());
    const Reach::Passage zones = reach_.To(p_WS + spot_ / 2 * Vector3d::UnitZ());
    if (!zones || !zones->empty()) continue;
    sighting.free_spot = {p_WS};
    return sighting;
  }
  return std::nullopt;
}

// With a negative distance: whether it is inside one by that much.
bool Scout::IsNearAPlace(const Vector2d& p_WQ, double distance) const {
  return std::ranges::any_of(cell_.places, [&](const Place& place) {
    return ((p_WQ - place.p_WP.head<2>()).cwiseAbs() - place.size / 2).maxCoeff() < distance;
  });
}

}  // namespace tandem::robot
