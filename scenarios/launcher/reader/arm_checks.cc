#include "scenarios/launcher/reader/arm_checks.h"

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/share.h"
#include "agents/robot/cell/sight.h"

namespace tandem::launcher {
namespace {

// The tool's heights over a surface: on the flattest piece, and with the tallest lifted clear.
constexpr std::array kWorkingHeights = {0.01, 0.11};

// The corners of the area in which the centres of a place's pieces can be.
robot::Outline ExtremesOf(const robot::Place& place, const arms::Tool& tool) {
  if (place.moves()) return robot::CornersOf(robot::Grown(AreaOf(place), -place.spot / 2));
  if (place.feeder) {
    return robot::CornersOf(
        robot::Grown(Eigen::AlignedBox2d(place.p_WP.head<2>()), place.feeder->scatter));
  }
  Eigen::AlignedBox2d centres;
  for (const Eigen::Vector3d& spot : SpotsOf(place, tool)) centres.extend(spot.head<2>());
  return robot::CornersOf(centres);
}

// Out to whole centimetres.
robot::Outline ZoneAround(const Eigen::AlignedBox2d& overlap) {
  return robot::CornersOf({(overlap.min().array() * 100 - 1).floor() / 100 + 0.0,
                           (overlap.max().array() * 100 + 1).ceil() / 100 + 0.0});
}

}  // namespace

ArmChecks::ArmChecks(const robot::Arm& arm, const robot::Cell& cell, Problems& problems)
    : arm_(arm),
      cell_(cell),
      problems_(problems),
      guard_(KinematicsOf(arm), arm.working_space, cell.zones),
      planner_(guard_.arm(), {}, arm.q_park),
      obstacles_(robot::FurnitureOf({.obstacles = cell.obstacles})) {}

void ArmChecks::CheckBase(const Setting& at) {
  std::vector<arms::Obstacle> bodies = obstacles_;
  for (const robot::Place& place : cell_.places)
    bodies.push_back({place.name, SpaceAbove(place, 0.01)});
  for (const arms::Obstacle& body : bodies) {
    const auto meets = [&](const arms::Capsule& base) {
      return Distance(arm_.X_WB * base, body.box) < 0;
    };
    if (std::ranges::none_of(arm_.model.links.front().capsules, meets)) continue;
    problems_.Add(at, fmt::format("the base of {} overlaps {}", arm_.name, body.name),
                  "move one of them", arm_.X_WB.translation());
  }
}

void ArmChecks::CheckPark(const Setting& park) {
  const Eigen::VectorXd& q = arm_.q_park;
  const Eigen::Vector3d p_WT = guard_.arm().X_WT(q).translation();
  if (const auto hit = arms::FindCollision(guard_.arm(), q, FurnitureOf(cell_))) {
    problems_.Add(
        park, "when parked, " + *hit,
        "park it higher, or further from its base; if its shoulder is on the table, raise the base",
        p_WT);
  }
  if (!guard_.IsInWorkingSpace(q)) {
    problems_.Add(park, "when parked, the arm is not inside its working space",
                  "the outline must go round the whole arm, base and elbow included", p_WT);
  }
  for (const std::string& zone : guard_.ZonesAt(q)) {
    problems_.Add(park, "when parked, the arm is in the zone " + zone,
                  "park it clear of every zone", p_WT);
  }
}

void ArmChecks::CheckPlace(const robot::Place& place, const Setting& item) {
  if (place.moves()) CheckBelt(place, item);
  if (!CheckReach(place, item)) return;
  CheckSight(place, item);
  CheckWay(place, item);
}

bool ArmChecks::CheckReach(const robot::Place& place, const Setting& item) {
  for (const Eigen::Vector2d& p : ExtremesOf(place, arm_.tool)) {
    const Eigen::Vector3d p_WS(p.x(), p.y(), place.p_WP.z());
    const auto object = [&](const std::string& message, const std::string& hint) {
      problems_.Add(item, message, hint, p_WS);
      return false;
    };
    for (const double height : kWorkingHeights) {
      const auto q = planner_.PostureAt(p_WS + height * Eigen::Vector3d::UnitZ());
      if (!q) {
        return object(fmt::format("{} is out of {}'s reach", place.name, arm_.name),
                      fmt::format("the point ({:.2f}, {:.2f}) is {:.2f} m from the arm's base",
                                  p.x(), p.y(), (p_WS - arm_.X_WB.translation()).norm()));
      }
      if (!guard_.IsInWorkingSpace(*q)) {
        return object(fmt::format("{} would leave its working space at {}", arm_.name, place.name),
                      fmt::format("widen it to hold the whole arm, with the tool at ({:.2f}, "
                                  "{:.2f}); a wrist needs about 0.15 m beyond that",
                                  p.x(), p.y()));
      }
      if (obstacles_.empty()) continue;
      if (const auto hit = arms::FindCollision(guard_.arm(), *q, obstacles_)) {
        return object(fmt::format("with {} at {}, {}", arm_.name, place.name, *hit),
                      "move the place, or what is in the way");
      }
    }
  }
  return true;
}

void ArmChecks::CheckSight(const robot::Place& place, const Setting& item) {
  const auto object = [&](const std::string& message, const std::string& hint) {
    problems_.Add(item, message, hint, place.p_WP);
  };
  const robot::Camera* camera = FindCameraFor(arm_, place, cell_);
  if (camera == nullptr) {
    if (place.camera.empty() && !(place.feeder && place.moves())) return;  // That has been told.
    return object(fmt::format("no camera that {} can use sees all of {}", arm_.name, place.name),
                  "add a fixed camera over it, or one that rides on this arm");
  }
  if (!camera->mount) {
    if (CanSee(place, *camera, guard_.arm(), arm_.q_park)) return;
    return object(
        fmt::format("when parked, {} hides {} from {}", arm_.name, place.name, camera->name),
        "move the parking place, or the camera");
  }
  const auto q = FindVantage(place, *camera, planner_);
  if (!q || !guard_.IsInWorkingSpace(*q) || arms::FindCollision(guard_.arm(), *q, obstacles_)) {
    object(fmt::format("{} cannot bring {} to see all of {}", arm_.name, camera->name, place.name),
           "make the place smaller, or give the camera a wider field or more room from the tool");
  }
}

// Plans claim a zone for the places in it, and would not think to for one beyond it.
void ArmChecks::CheckWay(const robot::Place& place, const Setting& item) {
  if (cell_.zones.empty() || !guard_.ZonesAt(arm_.q_park).empty()) return;
  const auto q = planner_.PostureAt(place.p_WP + kWorkingHeights.back() * Eigen::Vector3d::UnitZ());
  if (!q || !guard_.ZonesAt(*q).empty()) return;
  const arms::Plan plan = planner_.MoveTo(arm_.q_park, *q);
  const auto* way = std::get_if<arms::Trajectory>(&plan);
  if (way == nullptr) return;
  if (const auto objection =
          guard_.Inspect(*way, [](const std::string&) { return false; }).objection) {
    problems_.Warn(
        item, fmt::format("between its parking place and {}, {}", place.name, objection->reason),
        "the arm swings about its base, so park it on the same side as that place");
  }
}

void ArmChecks::CheckBelt(const robot::Place& place, const Setting& item) {
  constexpr double kTimeToNotice = 0.5;
  if (arm_.tool.kind != arms::Tool::Kind::kSuction) {
    problems_.Add(item, place.name + " is on a belt, and only a cup can pick from one",
                  "give the arm `tool: suction`", place.p_WP);
  }
  const double needed = place.v_W.norm() * (robot::kTimeToCatch / arm_.speed + kTimeToNotice);
  if (std::abs(place.size.dot(place.v_W.normalized())) < needed) {
    problems_.Add(
        item, fmt::format("pieces pass through {} before {} can catch them", place.name, arm_.name),
        fmt::format("make it {:.2f} m long, or slow the belt", needed + 0.005), place.p_WP);
  }
}

void ArmChecks::CheckNeighbours(const Setting& working_space) {
  for (const robot::Arm& other : cell_.arms) {
    const Eigen::AlignedBox2d overlap = FindUnguardedOverlap(arm_, other, cell_.zones);
    if (overlap.isEmpty()) continue;
    const robot::Outline cure = ZoneAround(overlap);
    std::vector<std::string> corners;
    for (const Eigen::Vector2d& p : cure)
      corners.push_back(fmt::format("[{:g}, {:g}]", p.x(), p.y()));
    problems_.Add(working_space,
                  fmt::format("the working spaces of {} and {} overlap outside every zone",
                              other.name, arm_.name),
                  fmt::format("part them, or add this to 'zones': {}_{}: {{outline: [{}]}}",
                              other.name, arm_.name, fmt::join(corners, ", ")),
                  {overlap.center().x(), overlap.center().y(), arm_.X_WB.translation().z()}, cure);
  }
}

}  // namespace tandem::launcher
