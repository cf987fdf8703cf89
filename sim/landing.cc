#include "sim/landing.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"

namespace tandem::sim {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr double kGap = 0.006;  // Enough for a camera to tell two pieces apart.
constexpr double kTallestPile = 0.1;
constexpr double kNudge = 0.004;
constexpr int kMostNudges = 12;  // Too few to carry a piece over a wall.
constexpr int kDirections = 16;
constexpr double kSteadyShare = 0.4;  // This much of its radius is inside even a triangle.

Eigen::AlignedBox2d FloorPlanOf(const Eigen::AlignedBox3d& box) {
  return {box.min().head<2>(), box.max().head<2>()};
}

// What is in the way of a round footprint, seen from above.
class Floor {
 public:
  Floor(const World& world, double radius, int ignored) : cell_(world.cell()), radius_(radius) {
    for (const robot::Place& place : cell_.places) {
      std::ranges::move(robot::WallsOf(place), std::back_inserter(walls_));
    }
    for (const auto& [id, piece] : world.pieces()) {
      if (id != ignored && !piece.held()) pieces_.push_back(&piece);
    }
  }

  [[nodiscard]] std::optional<double> TableAt(const Vector2d& p_WQ) const {
    std::optional<double> z;
    for (const robot::Table& table : cell_.tables) {
      const double top = (table.flaw * Vector3d(p_WQ.x(), p_WQ.y(), table.p_WT.z())).z();
      if (FloorPlanOf(robot::TopOf(table).box).contains(p_WQ) && z < top) z = top;
    }
    return z;
  }

  [[nodiscard]] const arms::Obstacle* WallWithin(double distance, const Vector2d& p_WQ) const {
    const auto wall = std::ranges::find_if(walls_, [&](const arms::Obstacle& obstacle) {
      return FloorPlanOf(obstacle.box).exteriorDistance(p_WQ) <= distance;
    });
    return wall == walls_.end() ? nullptr : &*wall;
  }

  // `p_WQ` itself if it is over the middle of a piece, or if there is no free place near it.
  [[nodiscard]] Vector2d SteadyPlaceNear(const Vector2d& p_WQ) const {
    const auto bears_it = [&](const Piece* piece) {
      return GapTo(*piece, p_WQ) + radius_ < (kSteadyShare - 1) * piece->radius();
    };
    if (std::ranges::any_of(pieces_, bears_it)) return p_WQ;
    for (int nudges = 0; nudges <= kMostNudges; ++nudges) {
      for (int i = 0; i < kDirections; ++i) {
        const Eigen::Rotation2Dd turn(2 * std::numbers::pi * i / kDirections);
        Vector2d p_WN = p_WQ + turn * Vector2d(nudges * kNudge, 0);
        if (IsFree(p_WN)) return p_WN;
      }
    }
    return p_WQ;
  }

  // The top of the highest thing under the footprint. `p_WQ` is over a table.
  [[nodiscard]] double HeightAt(const Vector2d& p_WQ) const {
    double z = TableAt(p_WQ).value_or(0);
    if (const arms::Obstacle* wall = WallWithin(radius_, p_WQ)) z = wall->box.max().z();
    for (const Piece* piece : pieces_) {
      if (GapTo(*piece, p_WQ) < 0) z = std::max(z, piece->Bounds().max().z());
    }
    return z;
  }

  [[nodiscard]] bool IsFree(const Vector2d& p_WQ) const {
    const auto is_near = [&](const Piece* piece) { return GapTo(*piece, p_WQ) < kGap; };
    return TableAt(p_WQ) && WallWithin(radius_, p_WQ) == nullptr &&
           std::ranges::none_of(pieces_, is_near);
  }

 private:
  [[nodiscard]] double GapTo(const Piece& piece, const Vector2d& p_WQ) const {
    return (piece.p_WP().head<2>() - p_WQ).norm() - piece.radius() - radius_;
  }

  const robot::Cell& cell_;
  double radius_;
  std::vector<arms::Obstacle> walls_;
  std::vector<const Piece*> pieces_;
};

// With the piece that it holds.
bool ReachesInto(const SimulatedArm& arm, const World& world, const Eigen::AlignedBox3d& space) {
  const std::optional<int> held = arm.held_piece();
  return arm.ReachesInto(space) || (held && world.pieces().at(*held).Bounds().intersects(space));
}

// Null if none is where `piece` would stand on S.
const SimulatedArm* ArmInTheWay(const World& world, const PieceDescription& piece,
                                const Vector3d& p_WS) {
  const double radius = piece.diameter / 2;
  const Eigen::AlignedBox3d space(p_WS - Vector3d(radius, radius, 0),
                                  p_WS + Vector3d(radius, radius, piece.height));
  const auto arm = std::ranges::find_if(
      world.arms(), [&](const SimulatedArm& each) { return ReachesInto(each, world, space); });
  return arm == world.arms().end() ? nullptr : &*arm;
}

// How far apart two convex outlines, each about its own centre, are along `direction` when they
// have `gap` between them: the least distance at which an edge of either parts them.
double DistanceAtTouch(const robot::Outline& one, const robot::Outline& other,
                       const Vector2d& direction, double gap) {
  const auto extent = [](const robot::Outline& outline, const Vector2d& normal) {
    double most = 0;
    for (const Vector2d& corner : outline) most = std::max(most, normal.dot(corner));
    return most;
  };
  double least = std::numeric_limits<double>::infinity();
  for (const robot::Outline* outline : {&one, &other}) {
    for (std::size_t i = 0; i < outline->size(); ++i) {
      Vector2d normal = ((*outline)[(i + 1) % outline->size()] - (*outline)[i]).unitOrthogonal();
      if (normal.dot(direction) < 0) normal = -normal;
      least = std::min(
          least, (extent(one, normal) + extent(other, -normal) + gap) / normal.dot(direction));
    }
  }
  return least;
}

}  // namespace

PieceDescription AsItStands(const Piece& piece) {
  PieceDescription description = piece.description();
  description.yaw = piece.yaw();
  description.p_WS = piece.p_WP() - description.height / 2 * Vector3d::UnitZ();
  return description;
}

std::optional<Vector3d> FindPlaceAgainst(const World& world, int id, const PieceDescription& piece,
                                         const Vector2d& direction) {
  const auto footprint = [](const PieceDescription& of) {
    robot::Outline corners = of.shape.outline;
    for (Vector2d& corner : corners) corner = Eigen::Rotation2Dd(of.yaw) * corner * of.diameter / 2;
    return corners;
  };
  const PieceDescription first = AsItStands(world.pieces().at(id));
  const double distance =
      DistanceAtTouch(footprint(first), footprint(piece), direction, 2 * kCollisionMargin);
  const Vector2d p_WQ = first.p_WS.head<2>() + distance * direction;
  const Floor floor(world, piece.diameter / 2, id);
  if (!floor.IsFree(p_WQ)) return std::nullopt;
  const Vector3d p_WS(p_WQ.x(), p_WQ.y(), floor.HeightAt(p_WQ));
  return ArmInTheWay(world, piece, p_WS) == nullptr ? std::optional(p_WS) : std::nullopt;
}

Landing FindLanding(const World& world, const PieceDescription& piece, int id) {
  const double radius = piece.diameter / 2;
  const Vector2d p_WQ = piece.p_WS.head<2>();
  if (!p_WQ.allFinite()) return "The point's x and y must be finite numbers.";
  const Floor floor(world, radius, id);
  if (!floor.TableAt(p_WQ)) return fmt::format("There is no table at {}.", DescribePoint(p_WQ));
  if (const arms::Obstacle* wall = floor.WallWithin(0, p_WQ)) {
    return fmt::format("{} is inside {}.", DescribePoint(p_WQ), wall->name);
  }
  const Vector2d p_WN = floor.SteadyPlaceNear(p_WQ);
  const Vector3d p_WS(p_WN.x(), p_WN.y(), floor.HeightAt(p_WN));
  if (p_WS.z() + piece.height - floor.TableAt(p_WN).value_or(0) > kTallestPile) {
    return fmt::format("The pile at {} would be too tall to pick from.", DescribePoint(p_WN));
  }
  if (const SimulatedArm* arm = ArmInTheWay(world, piece, p_WS)) {
    return fmt::format("The arm {} is in the way at {}.", arm->name(), DescribePoint(p_WN));
  }
  return p_WS;
}

}  // namespace tandem::sim
