#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "agents/logic/lookup.h"
#include "agents/robot/cell/cell.h"
#include "arms/collision.h"

// What follows from a cell's description. The launcher, the agents and the simulation share it, so
// that what is checked is what is planned round, and what is simulated.
namespace tandem::robot {

inline constexpr double kTableThickness = 0.05;
inline constexpr double kWallThickness = 0.008;
/// What an arm at full speed is allowed, from seeing a piece on a belt to holding it.
inline constexpr double kTimeToCatch = 1.5;
/// What plans call the tables outside every place. No place may have this name.
inline constexpr const char* kElsewhere = "elsewhere";

/// The shapes that a simulated piece can have: the built-in ones, one that no detector knows, and
/// the cell's own.
[[nodiscard]] std::vector<vision::Shape> PieceShapes(const Cell& cell = {});

/// Whether the pieces at `place` are real, as they are under a real camera.
[[nodiscard]] bool IsReal(const Place& place, const Cell& cell);
[[nodiscard]] bool HasSimulatedFeeder(const Cell& cell);

/// `cell` without its flaws.
[[nodiscard]] Cell AsDescribed(Cell cell);

[[nodiscard]] arms::Kinematics KinematicsOf(const Arm& arm);

[[nodiscard]] Eigen::AlignedBox2d AreaOf(const Place& place);
[[nodiscard]] Eigen::AlignedBox2d AreaOf(const Table& table);
/// The highest that has all of `area` on it, or null.
[[nodiscard]] const Table* FindTableUnder(const Eigen::AlignedBox2d& area,
                                          const std::vector<Table>& tables);
[[nodiscard]] Eigen::AlignedBox3d SpaceAbove(const Place& place, double height);
/// The centres of the spots in which pieces are set down, the most central first.
/// A Hand's keep further from the edges, to leave room for its open fingers.
[[nodiscard]] std::vector<Eigen::Vector3d> SpotsOf(const Place& place, const arms::Tool& tool);

[[nodiscard]] arms::Obstacle TopOf(const Table& table);
[[nodiscard]] arms::Obstacle BodyOf(const Obstacle& obstacle);
/// They stand just outside the place. None unless it is a bin.
[[nodiscard]] std::vector<arms::Obstacle> WallsOf(const Place& place);
[[nodiscard]] std::vector<arms::Obstacle> FurnitureOf(const Cell& cell);

/// The least rectangle round what is in both arms' working spaces and in no zone. It is empty if
/// nothing is. It looks every centimetre.
[[nodiscard]] Eigen::AlignedBox2d FindUnguardedOverlap(const Arm& one, const Arm& other,
                                                       const std::vector<Zone>& zones);
/// Those of `zones` that come within `distance` of `area`.
[[nodiscard]] std::vector<Zone> ZonesNear(const Eigen::AlignedBox2d& area, double distance,
                                          std::vector<Zone> zones);

}  // namespace tandem::robot
