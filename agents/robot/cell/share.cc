#include "agents/robot/cell/share.h"

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"

namespace tandem::robot {
namespace {

// Beyond a working space. Leaving out all else keeps an agent's cost apart from the cell's size.
constexpr double kNeighbourhood = 0.2;

bool Rides(const Camera& camera, const Arm& arm) {
  return camera.mount && camera.mount->arm == arm.name;
}

Eigen::AlignedBox2d NeighbourhoodOf(const Arm& arm) {
  return Grown(BoundsOf(arm.working_space), kNeighbourhood);
}

// A zone that is near no arm can only be meant as a lock, so every arm may claim it.
std::vector<Zone> ZonesFor(const Arm& arm, const Cell& cell) {
  std::vector<Zone> zones;
  std::ranges::copy_if(cell.zones, back_inserter(zones), [&](const Zone& zone) {
    const auto is_near = [&](const Arm& any) {
      return NeighbourhoodOf(any).intersects(BoundsOf(zone.outline));
    };
    return is_near(arm) || std::ranges::none_of(cell.arms, is_near);
  });
  return zones;
}

}  // namespace

const Camera* FindCameraFor(const Arm& arm, const Place& place, const Cell& cell) {
  const Camera* own = FindNamed(cell.cameras, place.camera);
  if (own != nullptr && !own->mount) return own;
  const auto rider =
      std::ranges::find_if(cell.cameras, [&](const Camera& camera) { return Rides(camera, arm); });
  return rider == cell.cameras.end() ? nullptr : &*rider;
}

Cell ShareOf(const Arm& arm, const Cell& cell) {
  const Eigen::AlignedBox2d near = NeighbourhoodOf(arm);
  const auto is_far = [&](const auto& part) { return !near.intersects(AreaOf(part)); };
  Cell share{.tables = cell.tables,
             .places = cell.places,
             .zones = ZonesFor(arm, cell),
             .arms = {arm},
             .cameras = cell.cameras,
             .obstacles = cell.obstacles,
             .shapes = cell.shapes};
  for (arms::Link& link : share.arms[0].model.links) link.visuals.clear();
  std::erase_if(share.tables, is_far);
  std::erase_if(share.places, is_far);
  for (Place& place : share.places) {
    if (place.feeder) place.feeder.emplace();  // What it will present is for the camera to tell.
    if (const Camera* camera = FindCameraFor(arm, place, cell)) place.camera = camera->name;
  }
  std::erase_if(share.cameras, [&](const Camera& camera) {
    if (camera.mount) return !Rides(camera, arm);
    const Outline seen = FootprintOf(camera.model, arm.X_WB.translation().z());
    return !seen.empty() && !near.intersects(BoundsOf(seen));
  });
  for (OwnShape& shape : share.shapes) {
    shape.mesh = nullptr;
    if (!shape.taught) shape = {{.name = shape.name}};
  }
  return AsDescribed(std::move(share));
}

Cell ShareOf(const Person& person, const Cell& cell) {
  Cell share{.people = {person}};
  for (const std::string& name : person.places) {
    share.places.push_back(*FindNamed(cell.places, name));
  }
  std::ranges::copy_if(cell.zones, back_inserter(share.zones), [&](const Zone& zone) {
    return std::ranges::any_of(share.places, [&](const Place& place) {
      return Contains(zone.outline, place.p_WP.head<2>());
    });
  });
  return AsDescribed(std::move(share));
}

}  // namespace tandem::robot
