#include "sim/hindrances.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"

namespace tandem::sim {
namespace {

using observed::Hindrance;

// An arm that only pauses to grip or to let go is in nobody's way.
constexpr Duration kLeastRest = std::chrono::seconds(1);

bool Serves(const robot::Arm& arm, const robot::Place& place) {
  return std::ranges::count(arm.places, place.name) > 0;
}

const robot::Place* PlaceOf(const Piece& piece, const robot::Cell& cell) {
  const auto place = std::ranges::find_if(cell.places, [&](const robot::Place& candidate) {
    return robot::AreaOf(candidate).contains(piece.p_WP().head<2>());
  });
  return place == cell.places.end() ? nullptr : &*place;
}

Hindrance Withholding(std::string text, const robot::Cell& cell, const robot::Place* place) {
  Hindrance hindrance;
  hindrance.set_text(std::move(text));
  hindrance.set_functor("object");
  for (const robot::Arm& arm : cell.arms) {
    if (place != nullptr && Serves(arm, *place) && !arm.agent.empty()) {
      hindrance.add_victims(arm.agent);
    }
  }
  return hindrance;
}

std::optional<Hindrance> HidingBy(const robot::Arm& arm, const SimulatedArm& body,
                                  const Piece& piece, const robot::Place& place,
                                  const robot::Cell& cell) {
  // A feeder on a belt needs no camera, and one that rides on an arm is brought over to look.
  const robot::Camera* fixed = FindNamed(cell.cameras, place.camera);
  if (fixed == nullptr || fixed->mount) return std::nullopt;
  const vision::CameraModel& camera = fixed->model;
  const std::vector<arms::LinkCapsule> capsules = body.kinematics().Capsules(body.state().q);
  const robot::Place footprint{.p_WP = piece.p_WP(), .size = piece.Bounds().sizes().head<2>()};
  const bool from_all = robot::IsHidden(footprint, camera, capsules);
  // An agent does not look at a place while its own arm hides any part of it.
  if (!from_all && !(Serves(arm, place) && robot::IsHidden(place, camera, capsules))) {
    return std::nullopt;
  }
  Hindrance hindrance = Withholding(fmt::format("{}'s arm hides the {} at {} from the camera {}",
                                                arm.agent.empty() ? arm.name : arm.agent,
                                                piece.shape(), place.name, place.camera),
                                    cell, from_all ? &place : nullptr);
  if (!from_all) hindrance.add_victims(arm.agent);
  hindrance.set_culprit(arm.agent);
  return hindrance;
}

std::optional<Hindrance> HindranceTo(int id, const World& world, const Referee& referee,
                                     Duration neglect) {
  const robot::Cell& cell = world.cell();
  const Piece& piece = world.pieces().at(id);
  const robot::Place* place = PlaceOf(piece, cell);
  if (place == nullptr) {
    return Withholding(
        fmt::format("the {} at {} lies outside every place, and no arm has fetched it",
                    piece.shape(), DescribePoint(piece.p_WP().head<2>())),
        cell, nullptr);
  }
  for (std::size_t i = 0; i < cell.arms.size() && !place->bin; ++i) {
    if (world.time() - referee.last_motion_of_arm(i) < kLeastRest) continue;
    if (auto hiding = HidingBy(cell.arms[i], world.arms()[i], piece, *place, cell)) return hiding;
  }
  const Time since = referee.last_motion_of_piece(id);
  if (world.time() - since < neglect) return std::nullopt;
  return Withholding(fmt::format("the {} has lain at {} since {:.1f} s, and no arm has taken it",
                                 piece.shape(), place->name, ToSeconds(since)),
                     cell, place);
}

}  // namespace

std::map<std::string, Hindrance> FindHindrances(const World& world, const Referee& referee,
                                                Duration neglect) {
  std::map<std::string, Hindrance> hindrances;
  for (const auto& [id, piece] : world.pieces()) {
    if (!piece.resting() || !referee.IsOpen(id)) continue;
    if (auto hindrance = HindranceTo(id, world, referee, neglect)) {
      hindrances[std::to_string(id)] = std::move(*hindrance);
    }
  }
  return hindrances;
}

}  // namespace tandem::sim
