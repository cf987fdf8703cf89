#include "agents/robot/cell/layout.h"

#include <cmath>
#include <numbers>

#include "arms/hand.h"

namespace tandem::robot {

std::vector<vision::Shape> PieceShapes(const Cell& cell) {
  const Outline kite = {{1, 0}, {-0.25, 0.7}, {-0.75, 0}, {-0.25, -0.7}};
  std::vector<vision::Shape> shapes = vision::BuiltInShapes();
  shapes.push_back({std::string(vision::kUnknownShape), kite});
  for (const vision::Shape& own : cell.shapes) {
    if (!own.outline.empty()) shapes.push_back(own);
  }
  return shapes;
}

bool IsReal(const Place& place, const Cell& cell) {
  const Camera* camera = FindNamed(cell.cameras, place.camera);
  return camera != nullptr && !camera->source.empty();
}

bool HasSimulatedFeeder(const Cell& cell) {
  return std::ranges::any_of(
      cell.places, [&](const Place& place) { return place.feeder && !IsReal(place, cell); });
}

Cell AsDescribed(Cell cell) {
  for (Table& table : cell.tables) table.flaw.setIdentity();
  for (Place& place : cell.places) place.flaw.setIdentity();
  for (Camera& camera : cell.cameras) camera.flaw.reset();
  return cell;
}

arms::Kinematics KinematicsOf(const Arm& arm) { return {arm.model, arm.X_WB, arm.tool}; }

Eigen::AlignedBox2d AreaOf(const Place& place) {
  return {place.p_WP.head<2>() - place.size / 2, place.p_WP.head<2>() + place.size / 2};
}

Eigen::AlignedBox2d AreaOf(const Table& table) {
  return {table.p_WT.head<2>() - table.size / 2, table.p_WT.head<2>() + table.size / 2};
}

const Table* FindTableUnder(const Eigen::AlignedBox2d& area, const std::vector<Table>& tables) {
  constexpr double kRounding = 1e-9;
  const Table* highest = nullptr;
  for (const Table& table : tables) {
    if (Grown(AreaOf(table), kRounding).contains(area) &&
        (highest == nullptr || table.p_WT.z() > highest->p_WT.z())) {
      highest = &table;
    }
  }
  return highest;
}

Eigen::AlignedBox3d SpaceAbove(const Place& place, double height) {
  const Eigen::Vector3d half(place.size.x() / 2, place.size.y() / 2, 0);
  return {place.p_WP - half, place.p_WP + half + height * Eigen::Vector3d::UnitZ()};
}

std::vector<Eigen::Vector3d> SpotsOf(const Place& place, const arms::Tool& tool) {
  if (!place.tray.empty()) return {place.p_WP};
  const double reach = tool.kind == arms::Tool::Kind::kHand ? arms::hand::kReach : 0;
  const Eigen::Array2d usable = place.size.array() - std::max(0.0, 2 * reach - place.spot);
  const Eigen::Array2d counts = (usable / place.spot + 1e-9).floor().max(1);
  const Eigen::Array2d pitch = usable / counts;
  std::vector<Eigen::Vector3d> spots;
  for (int i = 0; i < counts.x(); ++i) {
    for (int j = 0; j < counts.y(); ++j) {
      const Eigen::Array2d offset = (Eigen::Array2d(i, j) - (counts - 1) / 2) * pitch;
      spots.emplace_back(offset.x(), offset.y(), 0);
    }
  }
  std::ranges::stable_sort(spots, {}, [](const Eigen::Vector3d& offset) { return offset.norm(); });
  for (Eigen::Vector3d& spot : spots) spot += place.p_WP;
  return spots;
}

arms::Obstacle TopOf(const Table& table) {
  const Eigen::Vector3d half(table.size.x() / 2, table.size.y() / 2, 0);
  constexpr std::array kKinds = {"table ", "conveyor ", "tray "};
  return {kKinds.at(static_cast<std::size_t>(table.kind)) + table.name,
          {table.p_WT - half - kTableThickness * Eigen::Vector3d::UnitZ(), table.p_WT + half}};
}

arms::Obstacle BodyOf(const Obstacle& obstacle) {
  const Eigen::Vector3d low =
      obstacle.p_WO - Eigen::Vector3d(obstacle.size.x() / 2, obstacle.size.y() / 2, 0);
  return {"the obstacle " + obstacle.name, {low, low + obstacle.size}};
}

std::vector<arms::Obstacle> WallsOf(const Place& place) {
  if (!place.bin) return {};
  const Eigen::Vector3d outward(kWallThickness, kWallThickness, 0);
  const Eigen::AlignedBox3d inside = SpaceAbove(place, place.bin->wall_height);
  const Eigen::AlignedBox3d whole(inside.min() - outward, inside.max() + outward);
  std::vector<arms::Obstacle> walls(4, {"a wall of " + place.name, whole});
  for (const int axis : {0, 1}) {
    walls[axis].box.max()[axis] = whole.min()[axis] + kWallThickness;
    walls[axis + 2].box.min()[axis] = whole.max()[axis] - kWallThickness;
  }
  return walls;
}

std::vector<arms::Obstacle> FurnitureOf(const Cell& cell) {
  std::vector<arms::Obstacle> furniture;
  for (const Table& table : cell.tables) furniture.push_back(TopOf(table));
  for (const Place& place : cell.places)
    std::ranges::move(WallsOf(place), back_inserter(furniture));
  for (const Obstacle& obstacle : cell.obstacles) furniture.push_back(BodyOf(obstacle));
  return furniture;
}

Eigen::AlignedBox2d FindUnguardedOverlap(const Arm& one, const Arm& other,
                                         const std::vector<Zone>& zones) {
  constexpr double kPitch = 0.01;
  // Irrational, so that no point falls on an edge that two outlines share, at any slope.
  const Eigen::Vector2d offset(kPitch / std::numbers::e, kPitch / std::numbers::phi);
  const Eigen::AlignedBox2d both =
      BoundsOf(one.working_space).intersection(BoundsOf(other.working_space));
  const std::vector<Zone> near = ZonesNear(both, 0, zones);
  Eigen::AlignedBox2d overlap;
  for (int i = 0; i * kPitch < both.sizes().x(); ++i) {
    for (int j = 0; j * kPitch < both.sizes().y(); ++j) {
      const Eigen::Vector2d p_WQ = both.min() + offset + kPitch * Eigen::Vector2d(i, j);
      const auto guards = [&](const Zone& zone) { return Contains(zone.outline, p_WQ); };
      if (Contains(one.working_space, p_WQ) && Contains(other.working_space, p_WQ) &&
          std::ranges::none_of(near, guards)) {
        overlap.extend(p_WQ);
      }
    }
  }
  return overlap;
}

std::vector<Zone> ZonesNear(const Eigen::AlignedBox2d& area, double distance,
                            std::vector<Zone> zones) {
  std::erase_if(zones, [&](const Zone& zone) {
    return BoundsOf(zone.outline).exteriorDistance(area) > distance;
  });
  return zones;
}

}  // namespace tandem::robot
