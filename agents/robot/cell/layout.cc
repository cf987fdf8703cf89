#include "agents/robot/cell/layout.h"

#include <cmath>

#include "arms/hand.h"
#include "arms/urdf.h"

namespace tandem::robot {
namespace {

// The corners, the middle of each edge, and the centre.
std::vector<Eigen::Vector3d> LandmarksOf(const Place& place) {
  std::vector<Eigen::Vector3d> points;
  for (const double x : {-0.5, 0.0, 0.5}) {
    for (const double y : {-0.5, 0.0, 0.5}) {
      points.emplace_back(place.p_WP + Eigen::Vector3d(x * place.size.x(), y * place.size.y(), 0));
    }
  }
  return points;
}

Eigen::AlignedBox2d BoundsOf(const Outline& outline) {
  Eigen::AlignedBox2d bounds;
  for (const Eigen::Vector2d& corner : outline) bounds.extend(corner);
  return bounds;
}

}  // namespace

const std::vector<vision::Shape>& PieceShapes() {
  static const std::vector<vision::Shape> kShapes = [] {
    const Outline kite = {{1, 0}, {-0.25, 0.7}, {-0.75, 0}, {-0.25, -0.7}};
    std::vector<vision::Shape> shapes = vision::BuiltInShapes();
    shapes.push_back({std::string(vision::kUnknownShape), kite});
    return shapes;
  }();
  return kShapes;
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

arms::Kinematics KinematicsOf(const Arm& arm) {
  return {arms::ReadUrdf(arm.urdf), arm.X_WB, arm.tool};
}

Eigen::AlignedBox2d AreaOf(const Place& place) {
  return {place.p_WP.head<2>() - place.size / 2, place.p_WP.head<2>() + place.size / 2};
}

Eigen::AlignedBox3d SpaceAbove(const Place& place, double height) {
  const Eigen::Vector3d half(place.size.x() / 2, place.size.y() / 2, 0);
  return {place.p_WP - half, place.p_WP + half + height * Eigen::Vector3d::UnitZ()};
}

std::vector<Eigen::Vector3d> SpotsOf(const Place& place, const arms::Tool& tool) {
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
  return {"table " + table.name,
          {table.p_WT - half - kTableThickness * Eigen::Vector3d::UnitZ(), table.p_WT + half}};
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
  return furniture;
}

bool IsInView(const Place& place, const vision::CameraModel& camera) {
  const Eigen::AlignedBox2d picture(Eigen::Vector2d::Zero(),
                                    Eigen::Vector2d(camera.width - 1, camera.height - 1));
  return std::ranges::all_of(LandmarksOf(place), [&](const Eigen::Vector3d& p_WQ) {
    return (camera.X_WC.inverse() * p_WQ).z() > 0 && picture.contains(camera.Project(p_WQ));
  });
}

bool IsHidden(const Place& place, const vision::CameraModel& camera,
              std::span<const arms::LinkCapsule> capsules) {
  return std::ranges::any_of(LandmarksOf(place), [&](const Eigen::Vector3d& p_WQ) {
    const arms::Capsule line_of_sight{camera.X_WC.translation(), p_WQ};
    return std::ranges::any_of(
        capsules, [&](const arms::Capsule& link) { return Distance(link, line_of_sight) < 0; });
  });
}

std::optional<Eigen::Vector2d> FindUnguardedOverlap(const Arm& one, const Arm& other,
                                                    const std::vector<Zone>& zones) {
  constexpr double kPitch = 0.01;
  // No round number, so that no point falls on an edge that two outlines share.
  const Eigen::Vector2d offset(0.37 * kPitch, 0.61 * kPitch);
  const Eigen::AlignedBox2d both =
      BoundsOf(one.working_space).intersection(BoundsOf(other.working_space));
  for (int i = 0; i * kPitch < both.sizes().x(); ++i) {
    for (int j = 0; j * kPitch < both.sizes().y(); ++j) {
      const Eigen::Vector2d p_WQ = both.min() + offset + kPitch * Eigen::Vector2d(i, j);
      const auto guards = [&](const Zone& zone) { return Contains(zone.outline, p_WQ); };
      if (Contains(one.working_space, p_WQ) && Contains(other.working_space, p_WQ) &&
          std::ranges::none_of(zones, guards)) {
        return p_WQ;
      }
    }
  }
  return std::nullopt;
}

}  // namespace tandem::robot
